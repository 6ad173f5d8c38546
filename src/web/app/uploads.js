// Adding games. It goes on whichever screen is open, and a drop on any of them starts it.

import { button, fill, html } from "page/dom.js";
import { t } from "page/words.js";
import { askLines } from "./api.js";
import { chooser, progress, warning } from "./widgets.js";

/** @import { Uploaded } from "page/types.js" */

/** @typedef {{body: File | string, encoding: string}} Log */
/** @typedef {Omit<Uploaded, "games"> & {ids: Set<string>}} Tally What a run of uploads has brought. */

const ENCODINGS = ["Shift_JIS", "EUC-JP", "GBK", "Big5", "UTF-16LE"];
/** The milliseconds for which good news stays. */
const NEWS_TIME = 8000;

export const uploadStatus = html("aside", { id: "status", class: "card stack" });
/** Those that are read or wait to be. It is empty between runs. @type {Log[]} */
let queue = [];
let stopping = new AbortController();
/** For the next files only, since it would garble any others. */
let encoding = "";
const finished = new EventTarget();

/** Calls `listener` after each run of uploads. @type {(listener: (tally: Tally) => void, signal: AbortSignal) => void} */
export const onUploaded = (listener, signal) =>
  finished.addEventListener(
    "done",
    (event) => listener(/** @type {CustomEvent} */ (event).detail),
    { signal },
  );

/** @param {(File | string)[]} logs */
function upload(logs) {
  // An export's entries need their logs.
  const isEntry = (/** @type {File | string} */ log) =>
    Number(log instanceof File && /^[0-9a-f]{16}\.json$/.test(log.name));
  const isIdle = queue.length === 0;
  for (const body of logs.toSorted((a, b) => isEntry(a) - isEntry(b)))
    queue.push({ body, encoding });
  encoding = "";
  document.querySelector("#encoding")?.closest("form")?.reset();
  if (isIdle && queue.length > 0) run();
}

async function run() {
  /** @type {Tally} */
  const tally = { ids: new Set(), added: 0, replaced: 0, restored: [], errors: [] };
  const meter = html("div");
  stopping = new AbortController();
  const { signal } = stopping;
  fill(
    uploadStatus,
    meter,
    button(t("stop"), () => stopping.abort(), { id: "stop", class: "small" }),
  );
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
  for (const [done, log] of queue.entries()) {
    const before = tally.ids.size;
    const tell = (/** @type {number} */ games) => {
      const text = t("reading-files", {
        done: done + 1,
        total: queue.length,
        games: before + games,
      });
      fill(meter, progress(text, queue.length > 1 ? done : undefined, queue.length));
    };
    tell(0);
    try {
      add(tally, await send(log, signal, tell));
    } catch (error) {
      if (signal.aborted) break;
      const { message } = /** @type {Error} */ (error);
      tally.errors.push(log.body instanceof File ? `${log.body.name}: ${message}` : message);
    }
  }
  queue = [];
  // The games of a file that was stopped half way are stored, but were never counted.
  showNews(signal.aborted ? t("upload-stopped") : newsOf(tally), tally.errors);
  stopping.abort();
  finished.dispatchEvent(new CustomEvent("done", { detail: tally }));
}

/** @type {(log: Log, signal: AbortSignal, tell: (games: number) => void) => Promise<Uploaded>} */
async function send({ body, encoding }, signal, tell) {
  const file = body instanceof File && { name: body.name, ...(encoding && { encoding }) };
  const query = { ...file, progress: "true" };
  for await (const line of askLines("api/games", { method: "POST", body, query, signal })) {
    if (line.uploaded) return line.uploaded;
    tell(line.games);
  }
  throw new Error(t("offline"));
}

/** @type {(tally: Tally, reply: Uploaded) => void} */
function add(tally, { games, added, replaced, restored, errors }) {
  const seen = tally.ids.size;
  for (const { id } of games) tally.ids.add(id);
  tally.added += added;
  // A game that came earlier in this run has been counted.
  tally.replaced += Math.max(0, Math.min(replaced, tally.ids.size - seen - added));
  tally.restored.push(...restored);
  tally.errors.push(...errors);
}

/** @param {Tally} tally */
function newsOf({ ids, added, replaced, restored }) {
  const known = ids.size - added - replaced;
  const news = [
    t("added-games", { count: added }),
    replaced > 0 && t("replaced-games", { count: replaced }),
    known > 0 && t("known-games", { count: known }),
    ...restored.map((what) => t(`restored-${what}`)),
  ];
  return news.filter(Boolean).join(" ");
}

/** Errors stay until they are closed. @type {(text: string, errors: string[]) => void} */
function showNews(text, errors) {
  const news = html("p", { id: "news", role: "status" }, text);
  const close = () => news.isConnected && fill(uploadStatus);
  const list = html(
    "div",
    { class: "stack", tabindex: errors.length > 0 && 0 },
    news,
    ...errors.map(warning),
  );
  fill(uploadStatus, list, button(t("close"), close, { id: "close", class: "small" }));
  if (errors.length === 0) setTimeout(close, NEWS_TIME);
}

/**
 * The files in what was dropped, folders and all.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (entry.isFile)
    return [
      await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      ),
    ];
  const [reader, files] = [
    /** @type {FileSystemDirectoryEntry} */ (entry).createReader(),
    /** @type {File[]} */ ([]),
  ];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return files;
    for (const inner of some) files.push(...(await filesIn(inner)));
  }
}

/** Left to the browser, a dropped file or link would take the app's place. */
export function takeDrops() {
  let isFromHere = false;
  for (const type of ["dragstart", "dragend"])
    addEventListener(type, () => {
      isFromHere = type === "dragstart";
    });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter((it) => it.kind === "file");
    const isInBox = event.target instanceof Element && event.target.matches("input, textarea");
    if (items.length === 0 && isInBox) return;
    event.preventDefault();
    const text = event.dataTransfer?.getData("text");
    if (items.length === 0) return text && !isFromHere && upload([text]);
    const files = items.map((it) => {
      const entry = it.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : (it.getAsFile() ?? []);
    });
    upload((await Promise.all(files)).flat());
  });
}

/** Where games are chosen or pasted. */
export function dropZone() {
  encoding = "";
  /** @type {(label: string, attributes: Record<string, string>) => Element} */
  const picker = (label, attributes) => {
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      upload([...(target.files ?? [])]);
      // So that the same file can be chosen again, in another encoding.
      target.value = "";
    };
    return html(
      "label",
      { class: "button" },
      label,
      html("input", { type: "file", class: "unseen", ...attributes, onchange }),
    );
  };
  const text = /** @type {HTMLTextAreaElement} */ (
    html("textarea", {
      id: "paste",
      rows: 1,
      placeholder: t("paste-hint"),
      "aria-label": t("paste-hint"),
    })
  );
  /** @type {[string, string][]} */
  const encodings = ENCODINGS.map((label) => [label, label]);
  const choose = (/** @type {string} */ label) => {
    encoding = label;
  };
  return html(
    "section",
    { class: "card drop" },
    html("div", {}, html("h2", {}, t("drop-here")), html("small", {}, t("drop-formats"))),
    html(
      "div",
      { class: "tools" },
      picker(t("choose-files"), { id: "files", multiple: "" }),
      picker(t("choose-folder"), { id: "folder", webkitdirectory: "" }),
      html(
        "form",
        {},
        chooser(t("encoding"), [["", "UTF-8"], ...encodings], "", choose, "encoding"),
      ),
    ),
    html(
      "div",
      { class: "paste" },
      text,
      button(t("add"), () => text.value.trim() && upload([text.value]), {
        id: "add",
        class: "primary",
      }),
    ),
  );
}

// The stored games: adding them, their reviews, and a player's leaks.

import { button, card, fill, html, playerName } from "page/dom.js";
import { leaksView } from "page/leaks.js";
import { ReviewView } from "page/review.js";
import { t, whole } from "page/words.js";
import { positionAddress } from "./address.js";
import { ask, askLines, download } from "./api.js";
import { guarded, progress, warning } from "./widgets.js";

/** @import { Damage, Decision, Entry, Listing, Uploaded } from "page/types.js" */
/** @import { Route } from "./address.js" */

const GAMES_ON_A_PAGE = 30;
const PLAYERS_SHOWN = 24;

/** @param {Decision} decision */
export const positionTools = ({ question }) => [
  question &&
    html(
      "a",
      { id: "open-position", class: "button small", href: positionAddress(question) },
      t("open-position"),
    ),
];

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

/**
 * Where games are dropped, chosen or pasted.
 * @param {Route} route
 * @param {(games: Entry[], hasNews: boolean) => void} added
 */
function dropZone({ root, signal }, added) {
  const status = html("div", { id: "status", class: "stack" });
  /** @param {(File | string)[]} logs */
  const upload = (logs) =>
    guarded(status, async () => {
      /** @type {Uploaded} */
      const all = { games: [], added: 0, replaced: 0, restored: [], errors: [] };
      // An export's entries need their logs.
      const isEntry = (/** @type {File | string} */ log) =>
        Number(log instanceof File && /^[0-9a-f]{16}\.json$/.test(log.name));
      for (const [done, body] of logs.toSorted((a, b) => isEntry(a) - isEntry(b)).entries()) {
        fill(
          status,
          progress(t("reading-files", { done: done + 1, total: logs.length }), done, logs.length),
        );
        const name = body instanceof File ? body.name : "";
        try {
          /** @type {Uploaded} */
          const reply = await ask("api/games", {
            method: "POST",
            body,
            query: name ? { name } : {},
            signal,
          });
          all.games = all.games.concat(reply.games);
          all.added += reply.added;
          all.replaced += reply.replaced;
          all.restored.push(...reply.restored);
          all.errors.push(...reply.errors);
        } catch (error) {
          signal.throwIfAborted();
          const { message } = /** @type {Error} */ (error);
          all.errors.push(name ? `${name}: ${message}` : message);
        }
      }
      const known = new Set(all.games.map((game) => game.id)).size - all.added - all.replaced;
      const news = [
        t("added-games", { count: all.added }),
        all.replaced > 0 && t("replaced-games", { count: all.replaced }),
        known > 0 && t("known-games", { count: known }),
        ...all.restored.map((what) => t(`restored-${what}`)),
      ];
      fill(
        status,
        html("p", { role: "status" }, news.filter(Boolean).join(" · ")),
        ...all.errors.map(warning),
      );
      added(all.games, all.errors.length + all.restored.length > 0);
    });
  /** @type {(label: string, attributes: Record<string, string>) => Element} */
  const picker = (label, attributes) =>
    html(
      "label",
      { class: "button" },
      label,
      html("input", {
        type: "file",
        class: "unseen",
        ...attributes,
        onchange: ({ target }) => upload([...target.files]),
      }),
    );
  const text = /** @type {HTMLTextAreaElement} */ (
    html("textarea", {
      id: "paste",
      rows: 2,
      placeholder: t("paste-hint"),
      "aria-label": t("paste-hint"),
    })
  );
  const zone = html(
    "section",
    { class: "card drop" },
    html("h2", {}, t("drop-here")),
    html("small", {}, t("drop-formats")),
    html(
      "div",
      { class: "tools" },
      picker(t("choose-files"), { id: "files", multiple: "" }),
      picker(t("choose-folder"), { id: "folder", webkitdirectory: "" }),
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
    status,
  );
  const drop = async (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])].filter((it) => it.kind === "file");
    const files = items.map((it) => ({ entry: it.webkitGetAsEntry(), file: it.getAsFile() }));
    if (files.length === 0) return upload([event.dataTransfer?.getData("text") ?? ""]);
    upload(
      (
        await Promise.all(
          files.map(({ entry, file }) => (entry?.isDirectory ? filesIn(entry) : (file ?? []))),
        )
      ).flat(),
    );
  };
  root.ownerDocument.addEventListener("dragover", (event) => event.preventDefault(), { signal });
  root.ownerDocument.addEventListener("drop", drop, { signal });
  return zone;
}

/** @param {Entry} entry */
const gameName = ({ source, game }) => (game > 1 ? `${source} (${game})` : source);

/** @type {(entry: Entry, removed: () => void) => Element} */
function gameItem(entry, removed) {
  const seats = entry.names.map((name, seat) => {
    const href = entry.shown.includes(seat) && `#/games/${entry.id}/${seat}`;
    return html(
      href ? "a" : "span",
      { href, class: seat === entry.seat ? "seat chosen" : "seat" },
      playerName(name),
      html("small", {}, whole(entry.scores[seat])),
    );
  });
  const marks = [entry.date?.slice(0, 10), entry.room, entry.cut_off && t("cut-off")];
  const [first] = entry.faults;
  return html(
    "li",
    {},
    html(
      "small",
      {},
      html("bdi", {}, gameName(entry)),
      ...marks.flatMap((mark) => (mark ? [" · ", html("bdi", {}, mark)] : [])),
    ),
    html("div", { class: "seats" }, ...seats),
    deleter(entry.id, gameName(entry), removed),
    first && warning(t("has-faults", { count: entry.faults.length, first })),
  );
}

/** @type {(damage: Damage, removed: () => void) => Element} */
const damagedItem = ({ id, error }, removed) =>
  html("li", {}, html("small", {}, t("damaged-hint")), warning(error), deleter(id, id, removed));

/** @type {(id: string, name: string, removed: () => void) => Element} */
const deleter = (id, name, removed) =>
  button(
    t("delete"),
    ({ target }) =>
      confirm(t("confirm-delete", { name })) &&
      guarded(target.parentElement, () =>
        ask(`api/games/${id}`, { method: "DELETE" }).then(removed),
      ),
    { class: "small" },
  );

/** @param {Route} route */
async function libraryView(route) {
  const list = html("div");
  const refresh = async (most = GAMES_ON_A_PAGE) => {
    /** @type {Listing} */
    const { games, damaged } = await ask("api/games", { signal: route.signal });
    const items = games
      .toReversed()
      .slice(0, most)
      .map((it) => gameItem(it, () => refresh(most)));
    const more = games.length > most && button(t("show-more"), () => refresh(most * 4));
    const tools = html(
      "div",
      { class: "tools" },
      more,
      button(t("export"), () => guarded(list, () => download("api/export")), { id: "export" }),
    );
    const about = html("small", {}, games.length > 0 ? t("choose-seat") : t("no-games"));
    fill(
      list,
      card(
        t("your-games"),
        about,
        html(
          "ol",
          { id: "games" },
          ...damaged.map((damage) => damagedItem(damage, () => refresh(most))),
          ...items,
        ),
        tools,
      ),
    );
  };
  // One game that says whose it is needs no more questions.
  const added = (/** @type {Entry[]} */ [first, second], /** @type {boolean} */ hasNews) =>
    first?.seat != null && !second && !hasNews
      ? location.assign(`#/games/${first.id}/${first.seat}`)
      : guarded(list, refresh);
  fill(route.root, dropZone(route, added), list);
  await refresh();
}

/** @param {Route} route */
export async function gamesView(route) {
  const { root, signal } = route;
  const [id, seat, step = ""] = route.parts;
  if (!id) return libraryView(route);
  fill(root, progress());
  const game = await ask(`app/games/${encodeURIComponent(id)}`, {
    method: "POST",
    query: seat ? { seat } : {},
    signal,
  });
  /** @type {(decision: Decision, at: string) => Element | false} */
  const playOut = (decision, at) => {
    const play = (/** @type {{target: Element}} */ { target }) => {
      const place = html("div", {}, progress());
      target.replaceWith(place);
      const query = { seat: String(game.seat), at };
      return guarded(place, async () => {
        const path = `app/games/${encodeURIComponent(id)}/simulate`;
        decision.secondOpinion = await ask(path, { method: "POST", query, signal });
        review.draw();
      });
    };
    const isOpen = Boolean(decision.played) && !decision.secondOpinion;
    return isOpen && button(t("play-out"), play, { id: "play-out", class: "small" });
  };
  /** @type {ReviewView} */
  const review = new ReviewView(root, game, {
    address: (at) => `#/games/${id}/${game.seat}/${at}`,
    tools: (decision, at) => [playOut(decision, at), ...positionTools(decision)],
    signal,
  });
  review.show(step);
  return (/** @type {string[]} */ parts) =>
    parts[0] === id && parts[1] === seat && (review.show(parts[2] ?? "") ?? true);
}

/** The last report, so that Back from one of its cases need not make it again. */
let lastReport = { key: "", leaks: undefined };

/** @param {Route} route */
export async function leaksJob(route) {
  const { root, query, signal } = route;
  const player = query.get("player");
  /** @type {() => Promise<Entry[]>} */
  const stored = async () => (await ask("api/games", { signal })).games;
  if (player === null) {
    const list = html("div");
    const refresh = async () => {
      /** @type {Map<string, number>} */
      const counts = new Map();
      for (const it of await stored()) {
        for (const name of new Set(it.shown.map((seat) => it.names[seat])))
          counts.set(name, (counts.get(name) ?? 0) + 1);
      }
      const players = [...counts].sort((a, b) => b[1] - a[1]).slice(0, PLAYERS_SHOWN);
      const links = players.map(([name, count]) =>
        html(
          "a",
          { class: "seat", href: `#/leaks?${new URLSearchParams({ player: name })}` },
          playerName(name),
          html("small", {}, t("player-games", { count })),
        ),
      );
      fill(
        list,
        card(
          t("choose-player"),
          html("div", { id: "players", class: "seats" }, ...links),
          links.length === 0 && t("no-games"),
        ),
      );
    };
    fill(
      root,
      dropZone(route, () => guarded(list, refresh)),
      list,
    );
    return refresh();
  }
  const games = await stored();
  const logs = games.map((game) => game.log?.checksum);
  const key = [document.documentElement.lang, player, ...logs].join();
  for await (const line of lastReport.key === key
    ? []
    : askLines("app/leaks", { method: "POST", query: { player }, signal })) {
    if (line.type === "error") throw new Error(line.error);
    if (line.leaks) lastReport = { key, leaks: line.leaks };
    else fill(root, progress(t("reviewing-games", line), line.done, line.total));
  }
  if (lastReport.key !== key || !lastReport.leaks) throw new Error(t("offline"));
  const title = (/** @type {string} */ id) =>
    games
      .filter((it) => it.id === id)
      .map(gameName)
      .join();
  fill(
    root,
    ...leaksView(lastReport.leaks, ({ file, seat, step }) => ({
      href: `#/games/${file}/${seat}/${step.id}`,
      title: title(file),
    })),
  );
}

// Answers the screens as a server would, from the workers.

import { html } from "page/dom.js";
import { t } from "page/words.js";
import { keepStorage } from "./keeping.js";
import { notify, withdraw } from "./notices.js";
import { run } from "./pool.js";
import { tellServiceWorker } from "./updates.js";

/** @import { Job } from "./messages.js" */

/** An upload is read whole, into memory. */
const MOST_MEBIBYTES = 256;
const MESSAGES = /^app\/messages\/([\w-]+)/;

/** For a reply whose reader has gone. */
const ignore = () => {};

/** @type {ArrayBuffer | undefined} */
let weights;

async function fetchWeights() {
  const { file = "", integrity } = /** @type {HTMLElement} */ (
    document.querySelector("meta[name=sanma-weights]")
  ).dataset;
  const response = await fetch(file, { integrity }).catch(() => {
    throw new Error(t("site-no-weights"));
  });
  weights = await response.arrayBuffer();
  tellServiceWorker("keep-weights");
}

/** @param {string[]} links */
function explain(links) {
  const ids = new Set(links.flatMap((link) => link.match(/\d{10}gm-[\w-]+/) ?? []));
  const logs = [...ids].map((id) =>
    html(
      "a",
      {
        class: "link",
        href: `https://tenhou.net/0/log/?${id}`,
        target: "_blank",
        rel: "noreferrer",
      },
      id,
    ),
  );
  if (logs.length > 0) notify("link", () => [t("site-tenhou-link"), ...logs]);
  return new Error(t("site-no-links"));
}

/** @type {(job: Job, onProgress: (line: Uint8Array) => void, signal?: AbortSignal) => Promise<{status: number, body: Uint8Array}>} */
async function settle(job, onProgress, signal) {
  const outcome = await run({ ...job, weights }, onProgress, signal);
  signal?.throwIfAborted();
  switch (outcome.type) {
    case "reply":
      if (outcome.links.length > 0) throw explain(outcome.links);
      if (outcome.hasStored) {
        withdraw("storage");
        keepStorage();
      }
      return outcome;
    case "needs-weights":
      await fetchWeights();
      return settle(job, onProgress, signal);
    case "unwritable": {
      // The core is asked again, since it knows what it can do without, and what to call the rest.
      const obstacle = () => t(`site-${outcome.trouble}`);
      notify("storage", () => [obstacle()]);
      return settle({ ...job, obstacle: obstacle() }, onProgress, signal);
    }
    case "unreadable":
      throw new Error(t(`site-${outcome.trouble}`));
    default:
      throw new Error(t(`site-${outcome.type}`));
  }
}

/** @type {import("../app/api.js").Shell["fetch"]} */
async function answer(address, { method = "GET", body = "", signal } = {}) {
  const [, language] = address.match(MESSAGES) ?? [];
  if (language) {
    const messages = await fetch(new URL(`../messages/${language}.ftl`, import.meta.url));
    return Response.json(await messages.text(), { status: messages.status });
  }
  const job = { method, target: `/${address}`, body: new Blob([body]) };
  if (job.body.size > MOST_MEBIBYTES << 20)
    throw new Error(t("site-too-large", { most: MOST_MEBIBYTES }));
  signal?.throwIfAborted();

  return new Promise((resolve, reject) => {
    const { readable, writable } = new TransformStream();
    const out = writable.getWriter();
    /** @type {Response | undefined} */
    let response;
    /** @type {(bytes: Uint8Array, status?: number) => void} */
    const send = (bytes, status = 200) => {
      response ??= new Response(readable, { status });
      resolve(response);
      out.write(bytes).catch(ignore);
    };
    const fail = (/** @type {unknown} */ error) => {
      reject(error);
      out.abort(error).catch(ignore);
    };
    signal?.addEventListener("abort", () => fail(signal.reason));
    settle(job, send, signal).then(({ body, status }) => {
      send(body, status);
      out.close().catch(ignore);
    }, fail);
  });
}

/** @type {import("../app/api.js").Shell} */
export const shell = {
  fetch: answer,
  async save(address) {
    const response = await answer(address);
    if (!response.ok) throw new Error((await response.json()).error);
    const href = URL.createObjectURL(
      new Blob([await response.blob()], { type: "application/zip" }),
    );
    /** @type {HTMLElement} */ (html("a", { href, download: "oshihiki.zip" })).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  },
};

// Asking the app. All traffic of the screens goes through here.

import { html } from "page/dom.js";
import { t } from "page/words.js";

/**
 * @typedef {{method?: string, json?: unknown, body?: Blob | string, query?: Record<string, string>, signal?: AbortSignal}} Asking
 */

/** @type {(path: string, asking?: Asking) => Promise<Response>} */
async function send(path, { json, query, ...rest } = {}) {
  const address = `${path}?${new URLSearchParams({ ...query, lang: document.documentElement.lang })}`;
  const body = json === undefined ? {} : { method: "POST", body: JSON.stringify(json) };
  const response = await fetch(address, { ...body, ...rest }).catch((error) => {
    throw error instanceof TypeError ? new Error(t("offline")) : error;
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @type {(path: string, asking?: Asking) => Promise<any>} */
export const ask = async (path, asking) => (await send(path, asking)).json();

/**
 * Each line of JSON, as it comes.
 * @param {string} path
 * @param {Asking} asking
 * @returns {AsyncGenerator<any>}
 */
export async function* askLines(path, asking) {
  const reader = (await send(path, asking)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Has the browser save what is at `path`. @param {string} path */
export async function download(path) {
  /** @type {HTMLElement} */ (html("a", { href: path, download: "" })).click();
}

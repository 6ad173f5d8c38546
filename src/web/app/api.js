// Asking the app. All traffic of the screens goes through here.

import { html } from "page/dom.js";
import { t } from "page/words.js";

/**
 * @typedef {{method?: string, json?: unknown, body?: Blob | string, query?: Record<string, string>, signal?: AbortSignal}} Asking
 *
 * @typedef {object} Shell What answers the screens.
 * @property {(address: string, init?: Pick<Asking, "method" | "body" | "signal">) => Promise<Response>} fetch
 * @property {(address: string) => Promise<void>} save
 */

/** The server that the page came from, unless another is given. @type {Shell} */
let shell = {
  fetch: (address, init) => fetch(address, init),
  save: async (href) => /** @type {HTMLElement} */ (html("a", { href, download: "" })).click(),
};

/** @param {Shell} other */
export function useShell(other) {
  shell = other;
}

/** @type {(path: string, asking?: Asking) => Promise<Response>} */
async function send(path, { json, query, ...rest } = {}) {
  const address = `${path}?${new URLSearchParams({ ...query, lang: document.documentElement.lang })}`;
  const body = json === undefined ? {} : { method: "POST", body: JSON.stringify(json) };
  const response = await shell.fetch(address, { ...body, ...rest }).catch((error) => {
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
export const download = (path) => shell.save(path);

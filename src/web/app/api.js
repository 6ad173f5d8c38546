// Asking the server, and what every view shares.

import { fill, html } from "page/dom.js";
import { t } from "page/words.js";

/**
 * @typedef {object} Route What the address asks for.
 * @property {Element} root Where to draw.
 * @property {string[]} parts The path after the job's name.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the page moves on, which stops the server's work.
 *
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

/** @param {string} text */
export const warning = (text) => html("p", { class: "warning", role: "alert" }, text);

/** @type {(text?: string, value?: number, max?: number) => Element} */
export const progress = (text = t("working"), value, max) =>
  html("label", { class: "progress", role: "status" }, html("progress", { value, max }), text);

/**
 * Runs `job`, and shows in `place` why it failed, unless it was only abandoned.
 * @param {Element} place
 * @param {() => Promise<unknown>} job
 */
export async function guarded(place, job) {
  try {
    await job();
  } catch (error) {
    if (error instanceof Error && error.name !== "AbortError") fill(place, warning(error.message));
  }
}

/**
 * A labelled list to choose from.
 * @param {string} label
 * @param {[string, string][]} options Each value, with its name.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function chooser(label, options, chosen, choose, id = "") {
  const items = options.map(([value, name]) =>
    html("option", { value, selected: value === chosen }, name),
  );
  return html(
    "label",
    { class: "field" },
    html("span", {}, label),
    html("select", { id: id || false, onchange: ({ target }) => choose(target.value) }, ...items),
  );
}

/**
 * The address of a position.
 * @param {import("page/types.js").Question} question
 */
export function positionAddress(question) {
  const given = Object.entries(question).flatMap(([key, value]) =>
    [value]
      .flat()
      .filter(Boolean)
      .map((it) => [key, String(it)]),
  );
  return `#/discard?${String(new URLSearchParams(given)).replace(/%3D/g, "=").replace(/%2C/g, ",")}`;
}

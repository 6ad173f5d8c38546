// What every screen shares.

import { fill, html } from "page/dom.js";
import { t } from "page/words.js";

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

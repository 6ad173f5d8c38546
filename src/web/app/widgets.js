// What every screen shares.

import { button, fill, html } from "page/dom.js";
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
  // An address may say what the list does not offer, and the list must not say otherwise.
  const isOffered = !chosen || options.some(([value]) => value === chosen);
  const items = (isOffered ? options : [...options, [chosen, chosen]]).map(([value, name]) =>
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
 * A labelled box to search with.
 * @type {(label: string, value: string, search: (text: string) => void) => Element}
 */
export const searchBox = (label, value, search) =>
  html(
    "label",
    { class: "field search" },
    html("span", {}, label),
    html("input", {
      id: "search",
      type: "search",
      value,
      oninput: ({ target }) => search(target.value),
    }),
  );

/** Whether every word of `search` is in one of `texts`. @type {(search: string, texts: string[]) => boolean} */
export function isFound(search, texts) {
  const plain = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase();
  const all = plain(texts.join("\n"));
  return plain(search)
    .split(/\s+/)
    .every((word) => all.includes(word));
}

/**
 * Asks while `place` takes no input, and then draws the reply. After a failure `place` stays as it
 * was, with the cause and a way to `retry`.
 * @template T
 * @param {Element} place
 * @param {{ask: () => Promise<T>, draw: (reply: T) => void, retry: () => void}} job
 */
export async function attempt(place, { ask, draw, retry }) {
  place.toggleAttribute("inert", true);
  try {
    draw(await ask().finally(() => place.removeAttribute("inert")));
  } catch (error) {
    if (!(error instanceof Error) || error.name === "AbortError") return;
    for (const old of place.querySelectorAll("#trouble, .progress")) old.remove();
    const again = button(t("retry"), retry, { id: "retry", class: "primary" });
    const trouble = html("div", { id: "trouble", class: "moves" }, warning(error.message), again);
    (place.querySelector(".panel") ?? place).prepend(trouble);
    /** @type {HTMLElement} */ (again).focus();
  }
}

/** The milliseconds and the pixels within which two taps are one double tap. */
const DOUBLE_TAP = { time: 500, distance: 24 };

/**
 * Drops the second tap of a double one in `place`, which would land on whatever the first had drawn.
 * @param {Element} place
 */
export function ignoreDoubleTaps(place) {
  let last = { timeStamp: -Infinity, x: 0, y: 0 };
  const sift = (/** @type {Event} */ event) => {
    // A key's click has no count.
    if (!(event instanceof MouseEvent) || event.detail === 0) return;
    const { timeStamp, screenX: x, screenY: y, target } = event;
    if (target instanceof Element && target.closest("label, .swap")) return;
    const isNear = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.distance;
    if (isNear && timeStamp - last.timeStamp < DOUBLE_TAP.time) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { timeStamp, x, y };
  };
  place.addEventListener("click", sift, { capture: true });
  return place;
}

// Walking a position on: a discard, with riichi or without, a north, or the next draw.

import { button, html, tile } from "page/dom.js";
import { move } from "page/panel.js";
import { t } from "page/words.js";

/** @import { Answer } from "page/types.js" */

/**
 * The tiles that can be picked, and what goes under the hand.
 * @param {Answer} answer
 * @param {boolean} isRiichi Whether the discard is to declare it.
 * @param {{riichi: () => void, north: () => void, draw: (tile: string) => void}} does
 */
export function walker({ decision: { candidates }, step, canWalk }, isRiichi, does) {
  const made = (/** @type {string} */ action) => candidates.filter((it) => it.action === action);
  const bar = (/** @type {import("page/dom.js").Child[]} */ ...parts) =>
    html("div", { id: "walk", class: "draws" }, ...parts);
  if (step?.scene.offer) return { choices: [], walk: null };
  if (!candidates.some((it) => it.discard)) {
    const draw = (/** @type {string} */ name) =>
      button(tile(name), () => does.draw(name), { "data-tile": name });
    const useful = candidates[0].useful ?? [];
    return {
      choices: [],
      walk: html(
        "div",
        { id: "draws", class: "draws" },
        html("small", {}, t("walk-draw")),
        ...useful.map(draw),
      ),
    };
  }
  if (!step) return { choices: [], walk: null };
  if (!canWalk) return { choices: [], walk: bar(html("small", {}, t("walk-end"))) };
  const [north] = made("north");
  return {
    choices: made(isRiichi ? "riichi" : "discard").flatMap((it) => it.discard ?? []),
    walk: bar(
      html("small", {}, t(isRiichi ? "walk-riichi" : "walk-discard")),
      made("riichi").length > 0 &&
        button(t("action-riichi"), does.riichi, {
          id: "walk-riichi",
          class: isRiichi && "primary",
          "aria-pressed": String(isRiichi),
        }),
      north && button(move(north), does.north, { id: "walk-north" }),
    ),
  };
}

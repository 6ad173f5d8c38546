// A seat at a table, where a move is chosen: in practice and in play.

import { button, html } from "page/dom.js";
import { move, panel } from "page/panel.js";
import { table } from "page/table.js";

/** @import { Child } from "page/dom.js" */
/** @import { Seating } from "page/game.js" */
/** @import { Choice, Step } from "page/types.js" */

/**
 * A plain discard is picked from the hand, and any other move has a button.
 * @param {Seating} seating
 * @param {Step} step
 * @param {{choices?: Choice[], choose: (name: string) => void, lead: Child[], tools?: Child[]}} parts
 */
export function seatView(seating, step, { choices = [], choose, lead, tools }) {
  const discards = choices.filter((it) => it.action === "discard");
  const pick = (/** @type {string} */ name) =>
    choose(discards.find((it) => it.discard === name)?.move ?? "");
  const others = choices
    .filter((it) => it.action !== "discard")
    .map((it) => button(move(it), () => choose(it.move), { "data-move": it.move }));
  const felt = html(
    "div",
    { class: "felt" },
    table(seating, step, { choices: discards.flatMap((it) => it.discard ?? []), pick }),
  );
  const body = html(
    "div",
    { class: "panel-body", "aria-live": "polite" },
    ...panel(seating, step, { tools }),
  );
  return html(
    "div",
    { class: "stage" },
    felt,
    html(
      "section",
      { class: "card panel" },
      html("div", { id: "moves", class: "moves" }, ...lead, ...others),
      body,
    ),
  );
}

/**
 * Keeps the keyboard at the table after it is drawn again.
 * @param {Element} root
 */
export function focusMoves(root) {
  const next =
    root.querySelector("#moves button") ??
    [...root.querySelectorAll("#table [role=button]")].at(-1);
  if (next instanceof HTMLElement || next instanceof SVGElement)
    next.focus({ preventScroll: true });
}

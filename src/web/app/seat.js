// A seat at a table, where a move is chosen: in practice and in play.

import { button, fill, html } from "page/dom.js";
import { move, panel } from "page/panel.js";
import { rack, table } from "page/table.js";
import { t } from "page/words.js";

/** @import { Child } from "page/dom.js" */
/** @import { Seating } from "page/game.js" */
/** @import { Choice, Step } from "page/types.js" */

/** Those that differ only in their discard, together. @type {(choices: Choice[]) => Choice[][]} */
function byDeclaration(choices) {
  const key = (/** @type {Choice} */ it) => `${it.action} ${it.tiles?.toSorted()}`;
  return [...new Set(choices.map(key))].map((one) => choices.filter((it) => key(it) === one));
}

/**
 * A discard is picked from the hand, and any other move has a button. A riichi or a call that comes
 * with its discard takes both, and can be taken back in between.
 * @param {Seating} seating
 * @param {Step} step
 * @param {{choices?: Choice[], choose: (name: string) => void, lead: Child[], result?: Child, tools?: Child[]}} parts
 */
export function seatView(seating, step, { choices = [], choose, lead, result, tools }) {
  const stage = html("div", { class: "stage seated" });
  const plain = choices.filter((it) => it.action === "discard");
  const declaration = (/** @type {Choice[]} */ [first]) => move({ ...first, discard: undefined });

  /** @param {Choice[]} [begun] */
  function draw(begun) {
    const discards = begun ?? plain;
    const options = {
      choices: discards.flatMap((it) => it.discard ?? []),
      pick: (/** @type {string} */ name) =>
        choose(discards.find((it) => it.discard === name)?.move ?? ""),
    };
    const turnTo = (/** @type {Choice[] | undefined} */ group) => {
      draw(group);
      focusMoves(stage);
    };
    const starter = (/** @type {Choice[]} */ group) => {
      const [{ action, discard, move: name }] = group;
      const attributes = { "data-action": action, class: action === "win" && "primary" };
      return button(declaration(group), () => (discard ? turnTo(group) : choose(name)), attributes);
    };
    const moves = begun
      ? [
          html("b", {}, declaration(begun), " ", t("pick-discard")),
          button(t("cancel"), () => turnTo(undefined), { id: "cancel" }),
        ]
      : [
          ...lead,
          ...byDeclaration(choices.filter((it) => it.action !== "discard")).map(starter),
          choices.some((it) => it.action === "riichi") &&
            html("small", { id: "dama" }, t("tile-means-dama")),
        ];
    fill(
      stage,
      html("div", { class: "felt" }, table(seating, step, options)),
      rack(seating, step, options),
      html(
        "section",
        { class: "card panel" },
        html("div", { id: "moves", class: "moves" }, ...moves),
        html(
          "div",
          { class: "panel-body", "aria-live": "polite" },
          result,
          ...panel(seating, step, { tools }),
        ),
      ),
    );
  }
  draw();
  return stage;
}

/**
 * Keeps the keyboard at the table after it is drawn again: on a win, or else on what changes least.
 * @param {Element} root
 */
export function focusMoves(root) {
  const tiles = [...root.querySelectorAll(".baize [role=button]")];
  const next =
    root.querySelector("#moves .primary") ??
    root.querySelector("#moves [data-action=pass]") ??
    tiles.findLast((it) => it.getBoundingClientRect().width > 0) ??
    root.querySelector("#moves button");
  if (next instanceof HTMLElement || next instanceof SVGElement)
    next.focus({ preventScroll: true });
}

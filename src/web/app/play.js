// A game against three bots.

import { button, card, fill, html } from "../../page/dom.js";
import { t } from "../../page/words.js";
import { ask, guarded } from "./api.js";
import { focusMoves, seatView } from "./seat.js";

/** @import { Candidate, Step } from "../../page/game.js" */
/** @import { Asking, Route } from "./api.js" */

/**
 * @typedef {object} Sitting As play.rs writes it.
 * @property {number} seat
 * @property {string[]} names
 * @property {number} at
 * @property {Step[]} endings Of the hands that have ended since the player's last move.
 * @property {Step} [step]
 * @property {Candidate[]} [choices]
 * @property {string} [game] Its id among the stored games, once it is over.
 */

/** @param {Route} route */
export async function playView({ root, query, signal }) {
  const hints = () => localStorage.getItem("hints") === "true";
  const seed = query.has("seed") ? Number(query.get("seed")) : null;
  const starters = () =>
    ["east", "half"].map((length) =>
      button(
        t("play-new", { length: t(`length-${length}`) }),
        () => request("/app/play", { json: { length, seed } }),
        { id: `new-${length}` },
      ),
    );

  /** @type {(path: string, asking?: Asking, isSeen?: boolean) => Promise<void>} */
  const request = (path, asking, isSeen = false) =>
    guarded(root, async () => {
      root.toggleAttribute("inert", true);
      const sitting = await ask(path, {
        ...asking,
        query: { hints: String(hints()) },
        signal,
      }).finally(() => root.removeAttribute("inert"));
      if (sitting) draw(sitting, isSeen && !sitting.game ? sitting.endings.length : 0);
      else
        fill(
          root,
          card(
            t("play-title"),
            html("p", {}, t("play-about")),
            html("div", { class: "moves" }, ...starters()),
          ),
        );
    });

  /** @type {(sitting: Sitting, seen: number) => void} */
  function draw(sitting, seen) {
    const { endings, at, game } = sitting;
    const ending = endings[seen];
    const isLast = game && seen + 1 >= endings.length;
    const review = html(
      "a",
      { id: "review-game", class: "button primary", href: `#/games/${game}/${sitting.seat}` },
      t("play-review"),
    );
    const lead = isLast
      ? [html("b", {}, t("play-over")), review, ...starters()]
      : [
          ending
            ? button(t("play-go-on"), () => draw(sitting, seen + 1), {
                id: "go-on",
                class: "primary",
              })
            : html("b", {}, t("play-your-move")),
        ];
    const switchHints = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      localStorage.setItem("hints", String(target.checked));
      request("/app/play", {}, !ending);
    };
    const tools = [
      html(
        "label",
        {},
        html("input", { id: "hints", type: "checkbox", checked: hints(), onchange: switchHints }),
        t("play-hints"),
      ),
      !game &&
        button(
          t("play-leave"),
          () => confirm(t("confirm-leave")) && request("/app/play", { method: "DELETE" }),
          { class: "small" },
        ),
    ];
    const step = ending ?? sitting.step;
    const choose = (/** @type {string} */ move) =>
      request("/app/play/move", { json: { move, at } });
    fill(
      root,
      step &&
        seatView(sitting, step, { choices: ending ? [] : sitting.choices, choose, lead, tools }),
    );
    focusMoves(root);
  }
  await request("/app/play");
}

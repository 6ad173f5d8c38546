// A game against three bots.

import { button, card, fill, html } from "page/dom.js";
import { t } from "page/words.js";
import { ask } from "./api.js";
import { guarded } from "./widgets.js";
import { focusMoves, seatView } from "./seat.js";

/** @import { PlayView } from "page/types.js" */
/** @import { Route } from "./address.js" */
/** @import { Asking } from "./api.js" */

/** @param {Route} route */
export async function playView({ root, query, signal }) {
  const hints = () => localStorage.getItem("hints") === "true";
  const seed = query.has("seed") ? Number(query.get("seed")) : null;
  const starters = () =>
    ["east", "half"].map((length) =>
      button(
        t("play-new", { length: t(`length-${length}`) }),
        () => request("app/play", { json: { length, seed } }),
        { id: `new-${length}` },
      ),
    );

  /** @type {(path: string, asking?: Asking, isSeen?: boolean) => Promise<void>} */
  const request = (path, asking, isSeen = false) =>
    guarded(root, async () => {
      root.toggleAttribute("inert", true);
      const view = await ask(path, {
        ...asking,
        query: { ...asking?.query, hints: String(hints()) },
        signal,
      }).finally(() => root.removeAttribute("inert"));
      if (view) draw(view, isSeen && view.step ? view.endings.length : 0);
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

  /** @type {(view: PlayView, seen: number) => void} */
  function draw(view, seen) {
    const { id, endings, at, game } = view;
    const isOver = !view.step;
    const ending = endings[seen];
    const isLast = isOver && seen + 1 >= endings.length;
    const review = html(
      "a",
      { id: "review-game", class: "button primary", href: `#/games/${game}/${view.seat}` },
      t("play-review"),
    );
    const lead = isLast
      ? [html("b", {}, t("play-over")), game && review, ...starters()]
      : [
          ending
            ? button(t("play-go-on"), () => draw(view, seen + 1), {
                id: "go-on",
                class: "primary",
              })
            : html("b", {}, t("play-your-move")),
        ];
    const switchHints = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      localStorage.setItem("hints", String(target.checked));
      request("app/play", {}, !ending);
    };
    const tools = [
      html(
        "label",
        {},
        html("input", { id: "hints", type: "checkbox", checked: hints(), onchange: switchHints }),
        t("play-hints"),
      ),
      !isOver &&
        button(
          t("play-leave"),
          () =>
            confirm(t("confirm-leave")) && request("app/play", { method: "DELETE", query: { id } }),
          { class: "small" },
        ),
    ];
    const step = ending ?? view.step;
    const choose = (/** @type {string} */ move) =>
      request("app/play/move", { json: { move, id, at } });
    fill(
      root,
      step && seatView(view, step, { choices: ending ? [] : view.choices, choose, lead, tools }),
    );
    focusMoves(root);
  }
  await request("app/play");
  // A saved game that is damaged must not keep a new one from starting.
  if (root.querySelector(":scope > .warning"))
    root.append(html("div", { class: "moves" }, ...starters()));
}

// A game against bots.

import { button, card, fill, html } from "page/dom.js";
import { standings } from "page/overview.js";
import { t } from "page/words.js";
import { ask } from "./api.js";
import { focusMoves, seatView } from "./seat.js";
import { attempt, ignoreDoubleTaps } from "./widgets.js";

/** @import { PlayView } from "page/types.js" */
/** @import { Route } from "./address.js" */
/** @import { Asking } from "./api.js" */

/** How many of a view's endings the user has gone past. It outlasts a reload. @param {PlayView} view */
function endingsSeen({ id, at }) {
  const [moment, count] = (localStorage.getItem("endings-seen") ?? "").split(" ");
  return moment === `${id}/${at}` ? Number(count) : 0;
}

/** @param {Route} route */
export async function playView({ root, query, signal }) {
  const place = ignoreDoubleTaps(html("div", { class: "stack" }));
  const hints = () => localStorage.getItem("hints") === "true";
  const seed = query.has("seed") ? Number(query.get("seed")) : null;
  /** @type {(path: string, asking?: Asking) => Promise<PlayView | null>} */
  const send = (path, asking) =>
    ask(path, { ...asking, query: { ...asking?.query, hints: String(hints()) }, signal });
  /** @type {(job?: () => Promise<PlayView | null>, retry?: () => void) => Promise<void>} */
  const request = (job = () => send("app/play"), retry = () => request()) =>
    attempt(place, { ask: job, draw, retry });

  const starters = () =>
    [4, 3].map((players) =>
      html(
        "div",
        { class: "moves starters" },
        html("b", {}, t("play-new", { count: players })),
        ...["east", "half"].map((length) =>
          button(
            t(`length-${length}`),
            () => request(() => send("app/play", { json: { length, players, seed } })),
            {
              id: `new-${length}-${players}`,
            },
          ),
        ),
      ),
    );

  /** @type {(view: PlayView, move: string) => void} */
  function choose({ id, at }, move) {
    const make = () => send("app/play/move", { json: { move, id, at } });
    // Only the reply may have been lost, or another tab may have moved.
    const makeIfDue = async () => {
      const now = await send("app/play");
      return now?.id === id && now.at === at ? make() : now;
    };
    const retry = () => request(makeIfDue, retry);
    request(make, retry);
  }

  /** @param {PlayView} view */
  function tools({ id, step }) {
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      localStorage.setItem("hints", String(target.checked));
      request();
    };
    const leave = () =>
      confirm(t("confirm-leave")) &&
      request(() => send("app/play", { method: "DELETE", query: { id } }));
    return [
      html(
        "label",
        {},
        html("input", { id: "hints", type: "checkbox", checked: hints(), onchange }),
        t("play-hints"),
      ),
      step && button(t("play-leave"), leave, { id: "leave", class: "small" }),
    ];
  }

  /** @param {PlayView | null} view */
  function draw(view) {
    if (!view)
      return fill(place, card(t("play-title"), html("p", {}, t("play-about")), ...starters()));
    const { id, endings, at, game } = view;
    const seen = endingsSeen(view);
    const isLast = !view.step && seen + 1 >= endings.length;
    const ending = isLast ? endings.at(-1) : endings[seen];
    const goOn = () => {
      localStorage.setItem("endings-seen", `${id}/${at} ${seen + 1}`);
      draw(view);
    };
    const href = `#/games/${game}/${view.seat}`;
    const review = html(
      "a",
      { id: "review-game", class: "button primary", href },
      t("play-review"),
    );
    const lead = isLast
      ? [html("b", {}, t("play-over")), game && review]
      : [
          ending
            ? button(t("play-go-on"), goOn, { id: "go-on", class: "primary" })
            : html("b", {}, t("play-your-move")),
        ];
    const step = ending ?? view.step;
    const parts = {
      choices: ending ? [] : view.choices,
      choose: (/** @type {string} */ move) => choose(view, move),
      lead,
      result: isLast && html("div", { class: "result" }, standings(view), ...starters()),
      tools: isLast ? [] : tools(view),
    };
    fill(place, step && seatView(view, step, parts));
    focusMoves(place);
  }
  fill(root, place);
  await request();
  // A saved game that is damaged must not keep a new one from starting.
  if (place.querySelector("#trouble")) place.append(...starters());
}

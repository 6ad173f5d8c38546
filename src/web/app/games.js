// The review of a stored game.

import { button, fill, html } from "page/dom.js";
import { ReviewView } from "page/review.js";
import { t } from "page/words.js";
import { positionAddress } from "./address.js";
import { ask } from "./api.js";
import { factsOf, inLine, libraryView } from "./library.js";
import { guarded, progress } from "./widgets.js";

/** @import { Decision, ListedGame, ReviewedGame } from "page/types.js" */
/** @import { Route } from "./address.js" */

/** @param {Decision} decision */
export const positionTools = ({ question }) => [
  question &&
    html(
      "a",
      { id: "open-position", class: "button small", href: positionAddress(question) },
      t("open-position"),
    ),
];

/**
 * Which game it is, the other players to review, and whether this one is the user.
 * @param {ListedGame} game
 * @param {number} seat
 * @param {() => string} hand The one on show.
 */
function titleOf(game, seat, hand) {
  const options = game.seats.map(({ label, shown }, other) =>
    html("option", { value: other, selected: other === seat, disabled: !shown }, label),
  );
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    location.assign(`#/games/${game.id}/${target.value}/${hand()}`);
  const claim = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    guarded(me, async () => {
      target.disabled = true;
      const method = target.checked ? "POST" : "DELETE";
      await ask(`app/games/${game.id}/me`, { method, query: { seat: String(seat) } });
      target.disabled = false;
    });
  const me = html(
    "label",
    { class: "own" },
    html("input", { id: "is-me", type: "checkbox", checked: game.own === seat, onchange: claim }),
    t("this-is-me"),
  );
  return {
    about: html("span", { id: "game-name" }, ...inLine(factsOf(game))),
    beside: [
      html("select", { id: "player", "aria-label": t("switch-player"), onchange }, ...options),
      me,
    ],
  };
}

/** @param {Route} route */
export async function gamesView(route) {
  const { root, signal } = route;
  const [id, seat, step = ""] = route.parts;
  if (!id) return libraryView(route);
  fill(root, progress());
  const path = `app/games/${encodeURIComponent(id)}`;
  /** @type {ReviewedGame} */
  const { review: game, listed } = await ask(path, {
    method: "POST",
    query: seat ? { seat } : {},
    signal,
  });
  const query = { seat: String(game.seat) };
  /** @type {(decision: Decision, at: string) => Element | false} */
  const playOut = (decision, at) => {
    const play = (/** @type {{target: Element}} */ { target }) => {
      const place = html("div", {}, progress());
      target.replaceWith(place);
      return guarded(place, async () => {
        const asking = { method: "POST", query: { ...query, at }, signal };
        decision.secondOpinion = await ask(`${path}/simulate`, asking);
        review.draw();
      });
    };
    const isOpen = Boolean(decision.played) && !decision.secondOpinion;
    return isOpen && button(t("play-out"), play, { id: "play-out", class: "small" });
  };
  /** @type {ReviewView} */
  const review = new ReviewView(root, game, {
    address: (at) => `#/games/${id}/${game.seat}/${at}`,
    tools: (decision, at) => [playOut(decision, at), ...positionTools(decision)],
    title: titleOf(listed, game.seat, () => game.hands[review.steps[review.position].hand].id),
    moves: () => ask(`${path}/moves`, { query, signal }),
    signal,
  });
  await review.show(step);
  return (/** @type {Pick<Route, "parts">} */ { parts }) =>
    parts[0] === id && parts[1] === seat && review.show(parts[2] ?? "");
}

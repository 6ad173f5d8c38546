// The whole game at a glance: the timeline, the worst mistakes and the scores.

import { fill, html, playerName, svg } from "page/dom.js";
import { signed, t, trend, whole } from "page/words.js";
import { sideOf } from "page/game.js";
import { badge, move } from "page/panel.js";

/** @import { Child } from "page/dom.js" */
/** @import { Seating } from "page/game.js" */
/** @import { Decision, Game, Standing, Step } from "page/types.js" */

/** @typedef {(id: string) => string} Addresser From a step's id to its address. */

/** @type {(game: Seating, seat: number) => string} */
const seatColour = (game, seat) => `--seat: var(--seat-${sideOf(game, seat)})`;

/** @type {(step: Step, address: Addresser) => Element} */
function bar({ id, decision, title }, address) {
  const label = decision ? `${id}: ${decision.label}` : title;
  return html("a", {
    href: address(id),
    class: decision?.grade ?? "end",
    style: `--height: ${Math.sqrt(Math.min(1, decision?.severity ?? 0)) * 100}%`,
    title: label,
    "aria-label": label,
    tabindex: -1,
  });
}

/** @type {(game: Game, address: Addresser) => Element} */
export function timeline(game, address) {
  const rounds = game.hands.map((hand, index) => {
    const steps = game.steps.filter((step) => step.hand === index);
    const change = hand.after[game.seat] - hand.before[game.seat];
    return html(
      "div",
      { class: "round", style: `flex: ${steps.length} 0 auto` },
      html(
        "a",
        { href: address(steps[0].id) },
        hand.id,
        change !== 0 && html("span", { class: trend(change) }, signed(change)),
      ),
      html("div", { class: "bars" }, ...steps.map((step) => bar(step, address))),
      html(
        "small",
        { title: hand.cost ? t("review-hand-cost", { hand: hand.id, cost: hand.cost }) : false },
        hand.cost,
      ),
    );
  });
  return html("nav", { id: "timeline", "aria-label": t("timeline") }, ...rounds);
}

/** @type {(line: Element, current: number) => void} */
export function markTimeline(line, current) {
  line.querySelectorAll(".bars a").forEach((link, index) => {
    link.ariaCurrent = index === current ? "step" : null;
    if (index === current && link instanceof HTMLElement)
      line.scrollLeft = link.offsetLeft - line.clientWidth / 2;
  });
}

/**
 * One mistake in a list, as a link.
 * @type {(href: string, title: Child, decision: Decision) => Element}
 */
export function mistakeItem(href, title, decision) {
  const { candidates, played, reason } = decision;
  const moves = [
    move(candidates[played ?? 0], true),
    html("small", {}, t("instead-of")),
    move(candidates[0], true),
  ];
  return html(
    "li",
    {},
    html("a", { href }, html("b", {}, title), ...moves, badge(decision), html("p", {}, reason)),
  );
}

/** @type {(game: Game, address: Addresser) => Element} */
export function worstList(game, address) {
  const items = game.worst.map((id) => {
    const decision = game.steps.find((step) => step.id === id)?.decision;
    return decision && mistakeItem(address(id), id, decision);
  });
  return html(
    "ol",
    { id: "worst", class: "cases" },
    ...items,
    items.length === 0 && html("li", {}, t("none-found")),
  );
}

/** @param {Seating & {standings: Standing[]}} game */
export function standings(game) {
  const items = game.standings.map(({ seat, score, sticks }, place) =>
    html(
      "li",
      { style: seatColour(game, seat) },
      html("small", {}, t(`place-${place + 1}`)),
      playerName(game.names[seat]),
      sticks > 0 && html("small", {}, t("left-sticks", { points: whole(sticks) })),
      html("b", {}, whole(score)),
    ),
  );
  return html("ol", { id: "standings" }, ...items);
}

/**
 * @param {Element} chart
 * @param {Game} game
 * @param {number} current The hand to highlight, whose scores are written out.
 * @param {Addresser} address
 */
export function drawScores(chart, game, current, address) {
  const { width, height } = chart.getBoundingClientRect();
  const history = [game.hands[0].before, ...game.hands.map((hand) => hand.after)];
  const [least, most] = [Math.min(...history.flat()), Math.max(...history.flat())];
  const tick = 5000 * Math.max(1, Math.ceil((most - least) / 30000));
  const [low, high] = [Math.ceil(least / tick - 1) * tick, Math.floor(most / tick + 1) * tick];
  const [left, top, bottom] = [48, 30, height - 28];
  const stride = (width - left - 8) / game.hands.length;
  const x = (/** @type {number} */ index) => left + index * stride;
  const y = (/** @type {number} */ score) =>
    bottom - ((score - low) / (high - low)) * (bottom - top);

  const values = history[current + 1].map((score, seat) =>
    svg("tspan", { dx: 12, class: "value", style: seatColour(game, seat) }, whole(score)),
  );
  const parts = [
    svg("rect", { class: "now", x: x(current), y: top, width: stride, height: bottom - top }),
    svg("text", { x: 0, y: 14 }, t("after-hand", { hand: game.hands[current].id }), ...values),
  ];
  for (let score = low; score <= high; score += tick) {
    parts.push(
      svg("line", { x1: left, x2: x(game.hands.length), y1: y(score), y2: y(score) }),
      svg("text", { x: left - 7, y: y(score) + 4, "text-anchor": "end" }, whole(score)),
    );
  }
  game.hands.forEach(({ id }, index) => {
    if (index % Math.ceil(30 / stride) > 0) return;
    const label = svg("text", { x: x(index + 0.5), y: bottom + 17, "text-anchor": "middle" }, id);
    parts.push(svg("a", { href: address(`${id}:end`) }, label));
  });
  for (const [seat, name] of game.names.entries()) {
    const points = history.map((scores, index) => [x(index), y(scores[seat])]);
    const dots = points.map(([cx, cy], index) =>
      svg(
        "circle",
        { cx, cy, r: seat === game.seat ? 4 : 3 },
        svg("title", {}, `${name} ${whole(history[index][seat])}`),
      ),
    );
    parts.push(
      svg(
        "g",
        { class: seat === game.seat && "own", style: seatColour(game, seat) },
        svg("polyline", { points: points.join(" ") }),
        ...dots,
      ),
    );
  }
  fill(chart, ...parts);
}

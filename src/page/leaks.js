// A player's leaks: where the points go, when, and the worst cases.

import { card, html, masthead } from "page/dom.js";
import { mistakeItem } from "page/overview.js";
import { capitalised, percent, t, whole } from "page/words.js";

/** @import { Case, Leak, LeaksView as Leaks, Losses } from "page/types.js" */

const DETAILS_SHOWN = 5;

/** @type {(leaks: Leaks, cost: number) => string} */
const amount = ({ unit }, cost) => (unit === "placement" ? cost.toFixed(2) : whole(cost));

/** @type {(leaks: Leaks, cost: number) => string} */
const perGame = (leaks, cost) => amount(leaks, cost / leaks.games_worth);

/** @param {string} direction */
const directionName = (direction) => capitalised(t(`direction-${direction.replaceAll("_", "-")}`));

/** @type {<T extends Leak>(each: Record<string, T>) => [string, T][]} */
const costliestFirst = (each) => Object.entries(each).toSorted((a, b) => b[1].cost - a[1].cost);

/**
 * A row of a bar chart.
 * @param {string} label
 * @param {[string, number][]} parts Each kind, with its share of the width.
 * @param {string} figure
 */
function meter(label, parts, figure, look = "") {
  const bars = parts.map(([kind, share]) =>
    html("i", {
      style: `width: ${share * 100}%; background: var(--${kind})`,
      title: t(`leak-${kind}`),
    }),
  );
  return html(
    "li",
    { class: look },
    html("span", {}, label),
    html("span", { class: "meter" }, ...bars),
    html("b", {}, figure),
  );
}

/** @param {Leaks} leaks */
function kindChart(leaks) {
  const kinds = costliestFirst(leaks.kinds);
  const most = kinds[0][1].cost || 1;
  const rows = kinds.flatMap(([kind, leak]) => [
    meter(
      capitalised(t(`leak-${kind}`)),
      [[kind, leak.cost / most]],
      perGame(leaks, leak.cost),
      "kind",
    ),
    ...costliestFirst(leak.directions).map(([direction, { cost, count }]) =>
      meter(
        t("leak-moves", { name: directionName(direction), count }),
        [[kind, cost / most]],
        perGame(leaks, cost),
        "direction",
      ),
    ),
  ]);
  return html("ol", { id: "kinds", class: "meters" }, ...rows);
}

/**
 * The cost of a hundred decisions in each of some groups, by kind.
 * @param {Leaks} leaks
 * @param {[string, Losses][]} groups
 */
function rateChart(leaks, groups) {
  const rate = (/** @type {Losses} */ of, cost = of.cost) => (100 * cost) / of.decisions;
  const played = groups.filter(([, losses]) => losses.decisions > 0);
  const most = Math.max(...played.map(([, losses]) => rate(losses))) || 1;
  const rows = played.map(([label, losses]) =>
    meter(
      capitalised(label),
      Object.entries(losses.kinds).map(([kind, cost]) => [kind, rate(losses, cost) / most]),
      amount(leaks, rate(losses)),
    ),
  );
  return html("ol", { class: "meters" }, ...rows);
}

/**
 * @param {Leaks} leaks
 * @param {(of: Case, index: number) => {href: string, title: string}} link Where a case leads.
 */
export function leaksView(leaks, link) {
  const unit = t(`unit-${leaks.unit}`);
  const key = () =>
    html(
      "p",
      { class: "legend" },
      ...Object.keys(leaks.kinds).map((kind) =>
        html("span", { style: `--kind: var(--${kind})` }, t(`leak-${kind}`)),
      ),
    );
  const rates = () => html("small", {}, t("leaks-rates", { unit }));
  const period = (/** @type {number[]} */ [first, last]) =>
    first === last ? t("leaks-game", { first }) : t("leaks-games", { first, last });
  const cases = leaks.cases.map((it, index) => {
    const { href, title } = link(it, index);
    return (
      it.step.decision &&
      mistakeItem(
        href,
        `${title} · ${it.step.id} · ${directionName(it.direction)}`,
        it.step.decision,
      )
    );
  });
  const turns = rateChart(
    leaks,
    leaks.by_turn.map((it, index) => [t(`leaks-turns-${index}`), it]),
  );
  const places = rateChart(
    leaks,
    leaks.by_standing.map((it, index) => [
      t("leaks-while", { place: t(`place-${index + 1}`) }),
      it,
    ]),
  );
  const trend = rateChart(
    leaks,
    leaks.periods.map(([games, losses]) => [period(games), losses]),
  );
  return [
    masthead(leaks.name, t("leaks-about"), [
      [t("total-games"), String(leaks.games)],
      [
        t("total-agreed", { agreed: whole(leaks.agreed), decisions: whole(leaks.decisions) }),
        `${percent(leaks.agreed / (leaks.decisions || 1), 1)}%`,
      ],
      [t("leaks-per-game", { unit }), perGame(leaks, leaks.cost)],
    ]),
    leaks.largest && html("p", { id: "largest", class: "card lead" }, leaks.largest),
    ...leaks.notes.map((text) => html("p", { class: "warning" }, text)),
    leaks.details.length > 0 &&
      html(
        "details",
        { id: "log-notes", class: "warning", open: leaks.details.length <= DETAILS_SHOWN },
        html("summary", {}, t("leaks-details", { count: leaks.details.length })),
        ...leaks.details.map((text) => html("p", {}, text)),
      ),
    html(
      "div",
      { class: "overview" },
      html(
        "div",
        { class: "stack" },
        card(t("leaks-where"), html("small", {}, t("leaks-per-game", { unit })), kindChart(leaks)),
      ),
      html(
        "div",
        { class: "stack" },
        card(t("leaks-when"), rates(), turns, places, key()),
        card(t("leaks-trend"), rates(), trend, key()),
      ),
    ),
    card(
      t("review-worst"),
      html("ol", { id: "worst" }, ...cases, cases.length === 0 && html("li", {}, t("none-found"))),
    ),
  ];
}

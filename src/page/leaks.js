// A player's leaks: where the points go, when, and the worst cases.

import { card, html, masthead } from "page/dom.js";
import { mistakeItem } from "page/overview.js";
import { capitalised, percent, t, whole } from "page/words.js";

/** @import { Case, Leak, LeaksView as Leaks, Losses } from "page/types.js" */

const DETAILS_SHOWN = 5;
const WORST = 10;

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
 * @param {{tag?: string, look?: string, tick?: number | null}} [options] The tick is a share of the width.
 */
function meter(label, parts, figure, { tag = "li", look = "", tick = null } = {}) {
  const bars = parts.map(([kind, share]) =>
    html("i", {
      style: `width: ${share * 100}%; background: var(--${kind})`,
      title: t(`leak-${kind}`),
    }),
  );
  const mark =
    tick !== null && html("u", { style: `left: ${tick * 100}%`, title: t("leaks-baseline") });
  return html(
    tag,
    { class: `row ${look}` },
    html("span", {}, label),
    html("span", { class: "meter" }, ...bars, mark),
    html("b", {}, figure),
  );
}

/**
 * @param {Leaks} leaks
 * @param {(directions: string[]) => Element} cases Lists the cases of some directions.
 */
function kindChart(leaks, cases) {
  const kinds = costliestFirst(leaks.kinds);
  const most = Math.max(...kinds.flatMap(([, leak]) => [leak.cost, leak.baseline ?? 0])) || 1;
  /** @type {(label: string, kind: string, leak: Leak, look: string, directions: string[]) => Element} */
  const row = (label, kind, { cost, baseline, ci95 }, look, directions) => {
    const figure = perGame(leaks, cost) + (ci95 ? ` ±${perGame(leaks, ci95[1] - cost)}` : "");
    const tick = baseline === null ? null : baseline / most;
    const summary = meter(label, [[kind, cost / most]], figure, { tag: "summary", look, tick });
    return html("li", {}, html("details", {}, summary, cases(directions)));
  };
  const rows = kinds.flatMap(([kind, leak]) => [
    row(capitalised(t(`leak-${kind}`)), kind, leak, "kind", Object.keys(leak.directions)),
    ...costliestFirst(leak.directions)
      .filter(([, { serious }]) => serious > 0)
      .map(([direction, it]) => {
        const label = t("leak-moves", { name: directionName(direction), count: it.serious });
        return row(label, kind, it, "direction", [direction]);
      }),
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
  /** @type {(directions?: string[]) => Element} */
  const cases = (directions) => {
    const chosen = [...leaks.cases.entries()].filter(
      ([, it]) => directions?.includes(it.direction) ?? true,
    );
    const items = chosen.slice(0, WORST).map(([index, it]) => {
      const { href, title } = link(it, index);
      const name = `${title} · ${it.step.id} · ${directionName(it.direction)}`;
      return it.step.decision && mistakeItem(href, name, it.step.decision);
    });
    const none = items.length === 0 && html("li", {}, t("none-found"));
    return html("ol", { id: !directions && "worst", class: "cases" }, ...items, none);
  };
  const about = [
    t("leaks-per-game", { unit }),
    t(leaks.baseline === null ? "leaks-open-rows" : "leaks-how-to-read"),
  ];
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
    masthead(leaks.name, `${t("players", { count: leaks.players })} · ${t("leaks-about")}`, [
      [t("total-games", { count: leaks.games }), String(leaks.games)],
      [
        t("total-agreed", { agreed: whole(leaks.agreed), decisions: whole(leaks.decisions) }),
        `${percent(leaks.agreed / (leaks.decisions || 1), 1)}%`,
      ],
      [t("leaks-per-game", { unit }), perGame(leaks, leaks.cost)],
    ]),
    leaks.headlines.length > 0 &&
      html(
        "div",
        { id: "headlines", class: "card lead" },
        ...leaks.headlines.map((text) => html("p", {}, text)),
      ),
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
        card(
          t("leaks-where"),
          html("small", {}, about.join(" · ")),
          kindChart(leaks, cases),
          leaks.unit === "placement" && html("small", {}, t("about-placement")),
        ),
      ),
      html(
        "div",
        { class: "stack" },
        card(t("leaks-when"), rates(), turns, places, key()),
        card(t("leaks-trend"), rates(), trend, key()),
      ),
    ),
    card(t("review-worst"), cases()),
  ];
}

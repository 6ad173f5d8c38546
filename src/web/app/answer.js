// The answer to a position: the move and why, the play-outs, the needs and the chart.

import { card, html, plainTable, svg } from "page/dom.js";
import { move, panel } from "page/panel.js";
import { opponentSides, SIDES } from "page/game.js";
import { rack, table } from "page/table.js";
import { capitalised, percent, signed, t, whole } from "page/words.js";

/** @import { Child } from "page/dom.js" */
/** @import { Answer, ChartLine } from "page/types.js" */

/** @param {string} key */
const heading = (key) => capitalised(t(`column-${key}`));

/** @param {Answer} answer */
function playOuts({ decision: { candidates, byPlacement }, simulation }) {
  const half = (/** @type {number[]} */ [low, high]) => (high - low) / 2;
  /** @type {(value: number, interval: number[]) => string} */
  const share = (value, interval) => `${percent(value, 1)}% ±${percent(half(interval), 1)}`;
  const amount = (/** @type {number} */ value) => (byPlacement ? value.toFixed(2) : whole(value));
  const rows = candidates.flatMap((candidate) => {
    const it = candidate.simulated;
    if (!it) return [];
    const gap = it.gap && `${amount(it.gap.mean)} ±${amount(it.gap.margin)}`;
    return [
      [
        move(candidate, true),
        share(it.win, it.win_ci95),
        share(it.deal_in, it.deal_in_ci95),
        `${signed(it.points)} ±${whole(half(it.ci95 ?? [0, 0]))}`,
        gap,
      ],
    ];
  });
  const count = candidates[0].simulated?.play_outs ?? 0;
  const headings = ["move", "win", "deal-in", "points", "behind-first"].map(heading);
  headings[4] += ` (${t(byPlacement ? "unit-placement" : "unit-points")})`;
  return card(
    t("simulate"),
    html("p", { id: "simulation" }, simulation),
    plainTable(headings, rows),
    html("small", {}, t("simulated-title", { count })),
  );
}

/** @param {Answer} answer */
function placing({ decision: { candidates }, needs, names }) {
  const rows = candidates
    .slice(0, 4)
    .flatMap((it) =>
      it.places
        ? [
            [
              move(it, true),
              ...it.places.slice(0, names.length).map((chance) => `${percent(chance, 1)}%`),
            ],
          ]
        : [],
    );
  const places = names.map((_, place) => t(`place-${place + 1}`));
  const ways = opponentSides(names.length).map((side) =>
    t("column-off", { who: t(`who-${SIDES[side]}`) }),
  );
  const needed = needs?.length
    ? [
        html("h3", {}, t("needs-title")),
        plainTable([heading("place"), heading("tsumo"), ...ways], needs),
      ]
    : [needs && html("p", {}, t("needs-nothing"))];
  return (
    rows.length > 0 &&
    card(t("places-title"), plainTable([heading("move"), ...places], rows), ...needed)
  );
}

/**
 * @param {Answer} answer
 * @param {{choices: string[], pick: (tile: string) => void, walk: Child, tools: Child[], chart: Element}} parts
 */
export function answerView(answer, { choices, pick, walk, tools, chart }) {
  const { decision, hasTable } = answer;
  const step = answer.step && { ...answer.step, decision };
  const felt =
    step &&
    html(
      "div",
      { class: hasTable ? "felt" : "felt strip" },
      table(answer, step, { handOnly: !hasTable, choices, pick }),
    );
  const body = panel(answer, step ?? { decision }, { title: hasTable && step?.title, tools });
  return [
    felt,
    step && rack(answer, step, { choices, pick }),
    walk,
    html(
      "section",
      { class: "card" },
      html("div", { class: "panel-body" }, ...body, html("small", {}, answer.notes.join(" "))),
    ),
    answer.simulation && playOuts(answer),
    placing(answer),
    chart,
  ];
}

/**
 * @param {ChartLine[]} lines
 * @param {number} width
 */
export function turnChart(lines, width) {
  const turns = lines[0].wins.map(([turn]) => turn);
  const [first, last] = [Math.min(...turns), Math.max(...turns)];
  const top =
    Math.ceil(Math.max(0.01, ...lines.flatMap((it) => it.wins.map(([, win]) => win))) * 25) / 25;
  const x = (/** @type {number} */ turn) => 42 + ((turn - first) / (last - first)) * (width - 52);
  const y = (/** @type {number} */ win) => 168 - (win / top) * 158;
  const grid = [0, 1, 2, 3, 4].flatMap((index) => {
    const level = y((top * index) / 4);
    return [
      svg("line", { x1: 42, x2: x(last), y1: level, y2: level }),
      svg(
        "text",
        { x: 36, y: level + 4, "text-anchor": "end" },
        `${percent((top * index) / 4, 0)}%`,
      ),
    ];
  });
  const labels = turns.map((turn) =>
    svg("text", { x: x(turn), y: 186, "text-anchor": "middle" }, String(turn)),
  );
  const drawn = lines.map(({ wins }, index) =>
    svg("polyline", {
      style: `--seat: var(--seat-${index})`,
      points: wins.map(([turn, win]) => [x(turn), y(win)]).join(" "),
    }),
  );
  const key = lines.map((it, index) =>
    html("span", { style: `--kind: var(--seat-${index})` }, move(it.move, true)),
  );
  const chart = svg(
    "svg",
    {
      id: "by-turn",
      class: "chart",
      viewBox: `0 0 ${width} 192`,
      role: "img",
      "aria-label": t("chart-title"),
    },
    ...grid,
    ...labels,
    ...drawn.toReversed(),
  );
  return card(t("chart-title"), chart, html("p", { class: "legend" }, ...key));
}

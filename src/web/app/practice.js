// Practice on problems whose answer is hidden.

import { button, fill, html } from "page/dom.js";
import { t } from "page/words.js";
import { ask } from "./api.js";
import { positionTools } from "./games.js";
import { focusMoves, seatView } from "./seat.js";
import { attempt, chooser, ignoreDoubleTaps, progress, warning } from "./widgets.js";

/** @import { PracticeView } from "page/types.js" */
/** @import { Route } from "./address.js" */

const COUNTS = /** @type {const} */ (["right", "wrong", "streak", "waiting"]);
const TOPICS = ["any", "efficiency", "defence", "riichi", "call", "north"];
/** Where problems come from, each with the players of its fresh games. @type {Record<string, number | null>} */
const SOURCES = { fresh: 4, "fresh-three": 3, own: null };

/** @param {string} source */
const topicsOf = (source) => TOPICS.filter((it) => it !== "north" || SOURCES[source] !== 4);

/** @param {Route} route */
export async function practiceView({ root, query, signal }) {
  const source = Object.keys(SOURCES).find((it) => it === query.get("source")) ?? "fresh";
  const topic = topicsOf(source).find((it) => it === query.get("topic")) ?? "any";
  const visit = (/** @type {Record<string, string>} */ change) =>
    location.assign(`#/practice?${new URLSearchParams({ source, topic, ...change })}`);
  const score = html("dl", { id: "score", class: "totals" });
  const place = ignoreDoubleTaps(html("div", { class: "stack" }));
  const filters = html(
    "div",
    { class: "fields" },
    chooser(
      t("practice-source"),
      Object.keys(SOURCES).map((it) => [it, t(`practice-${it}`)]),
      source,
      (it) => visit({ source: it }),
      "source",
    ),
    chooser(
      t("practice-kind"),
      topicsOf(source).map((it) => [it, t(`topic-${it}`)]),
      topic,
      (it) => visit({ topic: it }),
      "topic",
    ),
  );
  fill(root, html("header", {}, filters, score), fill(place, progress()));

  /** @param {PracticeView} shown */
  function draw(shown) {
    const { problem } = shown;
    const warnings = shown.warnings.map(warning);
    fill(
      score,
      ...COUNTS.map((key) =>
        html("div", {}, html("dt", {}, t(`practice-${key}`)), html("dd", {}, String(shown[key]))),
      ),
    );
    if (!problem)
      return fill(place, ...warnings, html("p", { class: "card lead" }, t("practice-none")));
    const { id, choices, origin } = problem;
    const { decision } = problem.step;
    const word = decision
      ? decision.mistake
        ? "was-wrong"
        : "was-right"
      : problem.again
        ? "again"
        : "ask";
    const lead = [
      html("b", { id: "result" }, t(`practice-${word}`)),
      decision &&
        button(t("practice-next"), () => pose(true), { id: "next-problem", class: "primary" }),
    ];
    const tools = decision
      ? [
          ...positionTools(decision),
          origin &&
            html(
              "a",
              { id: "origin", class: "button small", href: `#/games/${origin}` },
              t("practice-origin"),
            ),
        ]
      : [];
    const choose = (/** @type {string} */ move) => show("app/practice/answer", { move, id });
    fill(place, ...warnings, seatView(problem, problem.step, { choices, choose, lead, tools }));
    if (decision) focusMoves(place);
  }
  /** @type {(path: string, json: object) => Promise<void>} */
  const show = (path, json) =>
    attempt(place, { ask: () => ask(path, { json, signal }), draw, retry: () => pose(false) });
  const filter = {
    own: source === "own",
    players: SOURCES[source],
    topic: topic === "any" ? null : topic,
  };
  const pose = (/** @type {boolean} */ next) => show("app/practice", { ...filter, next });
  await pose(false);
}

// Practice on problems whose answer is hidden.

import { button, fill, html } from "page/dom.js";
import { t } from "page/words.js";
import { ask } from "./api.js";
import { chooser, guarded, progress, warning } from "./widgets.js";
import { positionTools } from "./games.js";
import { focusMoves, seatView } from "./seat.js";

/** @import { PracticeView } from "page/types.js" */
/** @import { Route } from "./address.js" */

const COUNTS = /** @type {const} */ (["right", "wrong", "streak", "waiting"]);
const TOPICS = ["any", "efficiency", "defence", "riichi", "call"];

/** @param {Route} route */
export async function practiceView({ root, query, signal }) {
  const [source, topic] = [query.get("source") ?? "fresh", query.get("topic") ?? "any"];
  const visit = (/** @type {Record<string, string>} */ change) =>
    location.assign(`#/practice?${new URLSearchParams({ source, topic, ...change })}`);
  const [score, place] = [html("dl", { id: "score", class: "totals" }), html("div")];
  const filters = html(
    "div",
    { class: "fields" },
    chooser(
      t("practice-source"),
      [
        ["fresh", t("practice-fresh")],
        ["own", t("practice-own")],
      ],
      source,
      (it) => visit({ source: it }),
      "source",
    ),
    chooser(
      t("practice-kind"),
      TOPICS.map((it) => [it, t(`topic-${it}`)]),
      topic,
      (it) => visit({ topic: it }),
      "topic",
    ),
  );
  fill(root, html("header", {}, filters, score), fill(place, progress()));

  /** @type {(path: string, json: object) => Promise<void>} */
  const show = (path, json) =>
    guarded(place, async () => {
      place.toggleAttribute("inert", true);
      /** @type {PracticeView} */
      const shown = await ask(path, { json, signal }).finally(() => place.removeAttribute("inert"));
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
              html("a", { class: "button small", href: `#/games/${origin}` }, t("practice-origin")),
          ]
        : [];
      fill(
        place,
        ...warnings,
        seatView(problem, problem.step, {
          choices,
          choose: (move) => show("app/practice/answer", { move, id }),
          lead,
          tools,
        }),
      );
      if (decision) focusMoves(place);
    });
  const pose = (/** @type {boolean} */ next) =>
    show("app/practice", { own: source === "own", topic: topic === "any" ? null : topic, next });
  await pose(false);
}

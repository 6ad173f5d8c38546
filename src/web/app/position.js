// What to discard. The address holds the position, so Back is undo.

import { button, copier, fill, html } from "page/dom.js";
import { t } from "page/words.js";
import { answerView, turnChart } from "./answer.js";
import { positionAddress } from "./address.js";
import { ask } from "./api.js";
import { walker } from "./walk.js";
import { guarded, ignoreDoubleTaps, progress } from "./widgets.js";
import { BOXES, compactName, Editor, textOf } from "./editor.js";

/** @import { Answer, PositionView, Question } from "page/types.js" */
/** @import { Route } from "./address.js" */

/** By the number of players. @type {Record<number, Question>} */
const EXAMPLES = {
  4: { hand: "3445679m2206p678s", dora: ["6s"], wind: "S", turn: 6 },
  3: { hand: "9m3445679p22067s4z", dora: ["6s"], wind: "S", turn: 4 },
};
const NUMBERS = ["kyoku", "honba", "sticks", "turn", "draws", "wall", "exchanges", "seed"];
const PLAY_OUTS = 1000;
/** The chart costs a search for each turn, so it waits for a pause in the clicking. */
const CHART_DELAY = 200;

/** @type {(query: URLSearchParams) => Question} */
function questionIn(query) {
  const optionOf = (/** @type {string} */ key) => {
    const [first, ...rest] = query.getAll(key);
    return rest.length > 0
      ? [first, ...rest]
      : NUMBERS.includes(key)
        ? Number(first)
        : key === "no_red" || first;
  };
  return Object.fromEntries([...query.keys()].map((key) => [key, optionOf(key)]));
}

/** @param {Answer} answer */
const isWon = ({ decision }) => decision.candidates[0].action === "win";

/** Without the options that are blank. @type {(question: Question) => Question} */
const filledIn = (question) =>
  Object.fromEntries(
    Object.entries(question).filter(
      ([, value]) => value !== "" && value != null && !String(value).endsWith("="),
    ),
  );

/** @param {Route} route */
export async function positionView({ root, query, signal }) {
  let latest = new AbortController();
  /** Typing in one box makes one entry in the history. @type {Element | undefined} */
  let lastTypedIn;
  const editor = new Editor(questionIn(query), change);
  const output = ignoreDoubleTaps(
    html("div", { id: "answer", class: "stack", "aria-live": "polite" }),
  );
  const undo = button(t("undo"), () => history.back(), {
    id: "undo",
    disabled: !history.state?.changed,
  });
  /** The game that was chosen stays. @param {Question} question */
  const startOver = (question) => change({ rules: editor.question.rules, ...question });
  const tools = html(
    "div",
    { class: "tools" },
    undo,
    button(t("clear"), () => startOver({}), { id: "clear" }),
    button(t("example"), () => startOver(EXAMPLES[editor.players]), { id: "example" }),
    copier(t("copy-link"), () => location.href, t("copied")),
  );
  fill(
    root,
    html(
      "div",
      { class: "position" },
      html("section", { class: "card" }, editor.element, tools),
      output,
    ),
  );
  signal.addEventListener("abort", () => latest.abort());

  /** @type {(question: Question, typedIn?: Element) => void} */
  function change(question, typedIn) {
    const isTyping = typedIn instanceof HTMLInputElement && typedIn === lastTypedIn;
    history[isTyping ? "replaceState" : "pushState"](
      { changed: true },
      "",
      positionAddress(question),
    );
    show(question, typedIn);
  }

  /** @type {(question: Question, typedIn?: Element) => Promise<void>} */
  function show(question, typedIn) {
    lastTypedIn = typedIn;
    undo.toggleAttribute("disabled", !history.state?.changed);
    editor.show(question, typedIn);
    return refresh();
  }

  /** @type {(answer: Answer, question: Question, chart: Element, isRiichi?: boolean) => void} */
  function draw(answer, question, chart, isRiichi = false) {
    const walkOn = (/** @type {object} */ move) =>
      guarded(output, async () => {
        change(await ask("app/walk", { json: { question, ...move }, signal: latest.signal }));
        editor.activate(BOXES[0]);
      });
    const simulate = (/** @type {{target: Element}} */ { target }) => {
      target.replaceWith(progress());
      refresh({ simulate: PLAY_OUTS });
    };
    const { candidates } = answer.decision;
    const canSimulate = answer.step && candidates.length > 1 && !isWon(answer);
    const parts = {
      ...walker(answer, isRiichi, {
        riichi: () => draw(answer, question, chart, !isRiichi),
        north: () => walkOn({}),
        draw: (name) => editor.add(compactName(name), BOXES[0]),
      }),
      pick: (/** @type {string} */ discard) => walkOn({ discard, riichi: isRiichi }),
      tools: canSimulate
        ? [button(t("simulate"), simulate, { id: "simulate", class: "primary" })]
        : [],
      chart,
    };
    fill(output, ...answerView(answer, parts));
  }

  /** @param {Question} more */
  function refresh(more = {}) {
    latest.abort();
    latest = new AbortController();
    const [question, asking] = [filledIn(editor.question), { signal: latest.signal }];
    return guarded(output, async () => {
      const json = {
        question: { ...question, ...more },
        texts: BOXES.map((box) => textOf(question, box)),
      };
      /** @type {PositionView} */
      const { tiles, players, error, answer } = await ask("app/position", { json, ...asking });
      editor.showTiles(tiles, players);
      if (!answer) {
        const look = question.hand ? "warning" : "card lead";
        return fill(
          output,
          html(
            "p",
            { class: look },
            question.hand ? error : t("position-empty", { count: players }),
          ),
        );
      }
      const chart = html("div");
      draw(answer, question, chart);
      if (isWon(answer)) return;
      guarded(chart, async () => {
        await new Promise((resolve) => setTimeout(resolve, CHART_DELAY));
        const lines = await ask("app/chart", { json: question, ...asking });
        if (lines[0]?.wins.length > 1) fill(chart, turnChart(lines, output.clientWidth - 24));
      });
    });
  }
  await refresh();
  // The editor stays through Back and Forward, and with it the box that the palette fills.
  return (/** @type {Pick<Route, "query">} */ { query }) => show(questionIn(query));
}

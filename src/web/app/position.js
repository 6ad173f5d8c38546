// What to discard. The address holds the position, so Back is undo.

import { button, copier, fill, html, tile } from "page/dom.js";
import { t } from "page/words.js";
import { answerView, turnChart } from "./answer.js";
import { positionAddress } from "./address.js";
import { ask } from "./api.js";
import { guarded, progress } from "./widgets.js";
import { BOXES, compactName, Editor, textOf } from "./editor.js";

/** @import { Answer, PositionView, Question } from "page/types.js" */
/** @import { Route } from "./address.js" */

const EXAMPLE = { hand: "3445679m2206p678s", dora: ["6s"], wind: "S", turn: 6 };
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

/** Without the options that are blank. @type {(question: Question) => Question} */
const filledIn = (question) =>
  Object.fromEntries(
    Object.entries(question).filter(
      ([, value]) => value !== "" && value !== null && !String(value).endsWith("="),
    ),
  );

/** @param {Route} route */
export async function positionView({ root, query, signal }) {
  let latest = new AbortController();
  /** Typing in one box makes one entry in the history. @type {Element | undefined} */
  let lastTypedIn;
  const editor = new Editor(questionIn(query), change);
  const output = html("div", { id: "answer", class: "stack", "aria-live": "polite" });
  const tools = html(
    "div",
    { class: "tools" },
    button(t("undo"), () => history.back(), { id: "undo", disabled: !history.state?.changed }),
    button(t("clear"), () => change({})),
    button(t("example"), () => change(EXAMPLE), { id: "example" }),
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
    lastTypedIn = typedIn;
    tools.firstElementChild?.removeAttribute("disabled");
    editor.show(question, typedIn);
    refresh();
  }

  /** @param {Answer} answer */
  function walker({ decision: { candidates }, step }) {
    if (candidates[0].discard)
      return step && !step.scene.offer && html("small", {}, t("walk-discard"));
    const draw = (/** @type {string} */ name) =>
      button(tile(name), () => editor.add(compactName(name), BOXES[0]), { "data-tile": name });
    return (
      !step?.scene.offer &&
      html(
        "div",
        { id: "draws", class: "draws" },
        html("small", {}, t("walk-draw")),
        ...(candidates[0].useful ?? []).map(draw),
      )
    );
  }

  /** @param {Question} more */
  function refresh(more = {}) {
    latest.abort();
    latest = new AbortController();
    const [question, asking] = [filledIn(editor.question), { signal: latest.signal }];
    return guarded(output, async () => {
      const texts = BOXES.map((box) => textOf(question, box));
      /** @type {PositionView} */
      const { tiles, error, answer } = await ask("app/position", {
        json: { question: { ...question, ...more }, texts },
        ...asking,
      });
      editor.showTiles(tiles);
      if (!answer)
        return fill(
          output,
          html(
            "p",
            { class: question.hand ? "warning" : "card lead" },
            question.hand ? error : t("position-empty"),
          ),
        );
      const pick = (/** @type {string} */ discard) =>
        guarded(output, async () => change(await ask("app/walk", { json: { question, discard } })));
      const simulate = (/** @type {{target: Element}} */ { target }) => {
        target.replaceWith(progress());
        refresh({ simulate: PLAY_OUTS });
      };
      const chart = html("div");
      const canSimulate = answer.step && answer.decision.candidates.length > 1;
      fill(
        output,
        ...answerView(answer, {
          pick,
          walk: walker(answer),
          tools: canSimulate
            ? [button(t("simulate"), simulate, { id: "simulate", class: "primary" })]
            : [],
          chart,
        }),
      );
      await new Promise((resolve) => setTimeout(resolve, CHART_DELAY));
      const lines = await ask("app/chart", { json: question, ...asking });
      if (lines[0]?.wins.length > 1) fill(chart, turnChart(lines, output.clientWidth - 24));
    });
  }
  await refresh();
}

// A game's review, and moving through it by button, key and link.

import { button, card, copier, fill, html, masthead, svg } from "page/dom.js";
import { drawScores, markTimeline, standings, timeline, worstList } from "page/overview.js";
import { panel } from "page/panel.js";
import { table } from "page/table.js";
import { t } from "page/words.js";

/** @import { Child } from "page/dom.js" */
/** @import { Decision, Game, Step } from "page/types.js" */
/** @import { Addresser } from "page/overview.js" */

/**
 * @typedef {object} Host What the app or the saved page adds to a review.
 * @property {Addresser} address
 * @property {(decision: Decision, id: string) => Child[]} [tools]
 * @property {{about: Child, beside: Child[]}} [title] What goes under the name, and beside it.
 * @property {() => Promise<Step[]>} [moves] Fetches everyone's moves.
 * @property {AbortSignal} [signal]
 */

/** Each button that moves, with its key and its picture. */
const STEPPERS = [
  ["previous-mistake", "P", "M12 6l-6 6 6 6M17 6v7m0 4.5v.5"],
  ["previous", "←", "M15 6l-6 6 6 6"],
  ["next", "→", "M9 6l6 6-6 6"],
  ["next-mistake", "N", "M12 6l6 6-6 6M7 6v7m0 4.5v.5"],
];

/**
 * Calls what `keys` has for each key that is pressed outside a text box, until `signal` aborts.
 * @param {Record<string, (() => void) | undefined>} keys
 * @param {AbortSignal} [signal]
 */
export function onKeys(keys, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const action = keys[event.key.toLowerCase()];
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("input:not([type=checkbox]), textarea, select");
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    // Many keyboards need Alt or AltGr to type a bracket.
    if (!action || isTyping || (isShortcut && (event.metaKey || !"[]".includes(event.key)))) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listener, { signal });
}

/** The place of the last of `steps` that is not after `step`. @type {(steps: Step[], step: Step) => number} */
const nearest = (steps, step) =>
  steps.findLastIndex((it) => it.hand === step.hand && it.event <= step.event);

export class ReviewView {
  position = 0;
  /** Whether the last move was a single step, whose entry in the history the next one replaces. */
  isStepping = false;
  felt = html("div", { class: "felt" });
  body = html("div", { class: "panel-body", "aria-live": "polite" });
  lost = html("p", { id: "lost", class: "warning", role: "alert", hidden: true });
  scores = svg("svg", { id: "scores", role: "group", "aria-label": t("scores") });
  shading = this.toggle("danger", "D", true);
  reveal = this.toggle("reveal", "H", false);
  everyMove = this.toggle("every-move", "M", false, () => this.relist());
  /** @type {Step[] | undefined} */
  moves;

  /**
   * @param {Element} root
   * @param {Game} game
   * @param {Host} host
   */
  constructor(root, game, host) {
    this.game = game;
    this.host = host;
    /** Those of the review, and perhaps everyone's moves between them. */
    this.steps = game.steps;
    this.timeline = timeline(game, host.address);
    this.steppers = STEPPERS.map(([id, key, d]) => {
      const attributes = { id, title: `${t(`go-${id}`)} (${key})`, "aria-label": t(`go-${id}`) };
      const stepper = button(
        id === "next-mistake" && t(`go-${id}`),
        () => this.press(id),
        attributes,
      );
      stepper.append(svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d })));
      return stepper;
    });
    const switches = [this.shading, this.reveal, host.moves && this.everyMove].map(
      (it) => it?.parentElement,
    );
    const toolbar = html(
      "div",
      { class: "toolbar" },
      html("div", { class: "stepper" }, ...this.steppers),
      html("div", { class: "switches" }, ...switches),
    );
    this.stage = html(
      "div",
      { class: "stage" },
      this.felt,
      html("section", { class: "card panel" }, toolbar, this.body),
    );
    const chips = game.worst.map((id) =>
      html("a", { href: host.address(id), class: "badge mistake" }, id),
    );
    const overview = html(
      "div",
      { class: "overview" },
      card(t("review-worst"), worstList(game, host.address)),
      card(t("scores"), this.scores, standings(game)),
    );
    fill(
      root,
      masthead(
        game.names[game.seat],
        host.title?.about ?? t("reviewed-by", { seat: game.seat, policy: game.policy }),
        game.totals,
        ...(host.title?.beside ?? []),
      ),
      ...game.warnings.map((text) => html("p", { class: "warning" }, text)),
      this.lost,
      chips.length > 0 &&
        html(
          "nav",
          { class: "chips", "aria-label": t("review-worst") },
          html("small", {}, t("review-worst")),
          ...chips,
        ),
      this.timeline,
      this.stage,
      game.about.length > 0 && html("small", { id: "about" }, game.about.join(" ")),
      overview,
      html(
        "footer",
        {},
        html("p", { class: "keys" }, t("review-keys"), host.moves && t("review-key-moves")),
        html("p", {}, t("review-legend")),
      ),
    );
    this.reveal.disabled = !game.steps.some(
      ({ scene, decision }) => decision && scene.players.filter((it) => it.hand).length > 1,
    );
    this.listen(root);
  }

  /** @type {(id: string, key: string, checked: boolean, onchange?: () => void) => HTMLInputElement} */
  toggle(id, key, checked, onchange = () => this.draw()) {
    const box = html("input", {
      id,
      type: "checkbox",
      autocomplete: "off",
      checked,
      onchange,
    });
    html("label", { title: `${t(`hint-${id}`)} (${key})` }, box, t(`switch-${id}`));
    return /** @type {HTMLInputElement} */ (box);
  }

  /** @param {Element} root */
  listen(root) {
    const { signal } = this.host;
    const hand = (/** @type {number} */ by) => () =>
      this.go(this.startOf(this.steps[this.position].hand + by));
    onKeys(
      {
        arrowleft: () => this.press("previous"),
        arrowright: () => this.press("next"),
        p: () => this.press("previous-mistake"),
        n: () => this.press("next-mistake"),
        "[": hand(-1),
        "]": hand(1),
        h: () => this.reveal.click(),
        d: () => this.shading.click(),
        m: this.host.moves && (() => this.everyMove.click()),
      },
      signal,
    );
    // The entry is made before the page scrolls, so that Back returns to the link.
    const follow = (/** @type {Event} */ event) => {
      const href =
        event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
      const index = this.steps.findIndex(({ id }) => this.host.address(id) === href);
      if (index < 0 || !(event instanceof MouseEvent) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.go(index);
    };
    root.addEventListener("click", follow, { signal });
    addEventListener("resize", () => this.drawChart(), { signal });
  }

  /** Puts everyone's moves among the steps or takes them out, and stays as near as it can. */
  async relist() {
    const { game, everyMove } = this;
    try {
      if (everyMove.checked) this.moves ??= await this.host.moves?.();
    } catch (error) {
      everyMove.checked = false;
      return void fill(this.lost, /** @type {Error} */ (error).message).removeAttribute("hidden");
    }
    const current = this.steps[this.position];
    // A discard that we may claim is a decision already.
    const decided = new Set(game.steps.flatMap((it) => (it.decision ? it.event : [])));
    const moves = (everyMove.checked && this.moves?.filter((it) => !decided.has(it.event))) || [];
    this.steps = [...game.steps, ...moves].sort((a, b) => a.hand - b.hand || a.event - b.event);
    this.position = nearest(this.steps, current);
    if (current !== this.steps[this.position])
      history.replaceState(history.state, "", this.host.address(this.steps[this.position].id));
    this.draw();
  }

  /** A hand's first step after the deal. @param {number} hand */
  startOf(hand) {
    return this.steps.findIndex((step) => step.hand === hand && !step.id.endsWith(":deal"));
  }

  /** Where a button leads from here; -1 if nowhere. @param {string} id */
  target(id) {
    const { position, steps } = this;
    const isWanted = (/** @type {number} */ index) =>
      !id.endsWith("mistake") || steps[index].decision?.mistake;
    return id.startsWith("next")
      ? steps.findIndex((_, index) => index > position && isWanted(index))
      : steps.findLastIndex((_, index) => index < position && isWanted(index));
  }

  /** @param {string} id */
  press(id) {
    this.go(this.target(id), !id.endsWith("mistake"));
  }

  /** @param {number} index */
  go(index, isStep = false) {
    if (index < 0) return;
    const address = this.host.address(this.steps[index].id);
    history[isStep && this.isStepping ? "replaceState" : "pushState"]({}, "", address);
    [this.position, this.isStepping] = [index, isStep];
    this.lost.toggleAttribute("hidden", true);
    this.draw();
    // On a narrow screen the reason is under the table, and both must be in view.
    const { top, height } = this.stage.getBoundingClientRect();
    if (top < 0 || top + height > innerHeight + 40) this.stage.scrollIntoView();
  }

  /** Shows the step or the hand that an address names. @param {string} wanted */
  async show(wanted) {
    const id = wanted.replace(/%3A/i, ":").toUpperCase();
    if (id.includes(":M") && this.host.moves && !this.everyMove.checked) {
      this.everyMove.checked = true;
      await this.relist();
    }
    const exact = this.steps.findIndex((step) => step.id.toUpperCase() === id);
    const hand = this.game.hands.findIndex((it) => it.id === id.split(":")[0]);
    this.position = exact < 0 ? this.startOf(Math.max(0, hand)) : exact;
    this.isStepping = false;
    const isFound = id === "" || exact >= 0 || this.game.hands[hand]?.id === id;
    fill(this.lost, t("no-such-step", { id: wanted.slice(0, 40) })).toggleAttribute(
      "hidden",
      isFound,
    );
    this.draw();
  }

  draw() {
    const step = this.steps[this.position];
    const { decision } = step;
    const reveal = this.reveal.checked;
    const address = this.host.address(step.id);
    const tools = [
      ...((decision && this.host.tools?.(decision, step.id)) ?? []),
      copier(t("copy-link"), () => new URL(address, location.href).href, t("copied"), "copy-link"),
      decision &&
        copier(t("copy-command"), () => decision.command ?? "", t("copied"), "copy-command"),
    ];
    this.felt.classList.toggle("no-danger", !this.shading.checked);
    fill(this.felt, table(this.game, step, { reveal }));
    fill(
      this.body,
      ...panel(this.game, this.everyMove.checked ? { ...step, news: [] } : step, {
        title: html("a", { href: address }, step.title),
        reveal,
        tools,
      }),
    );
    for (const stepper of this.steppers)
      stepper.toggleAttribute("disabled", this.target(stepper.id) < 0);
    this.drawChart();
    markTimeline(this.timeline, nearest(this.game.steps, step));
  }

  drawChart() {
    drawScores(this.scores, this.game, this.steps[this.position].hand, this.host.address);
  }
}

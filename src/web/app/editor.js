// The boxes and the tiles with which a position is written.

import { button, fill, html, tile } from "page/dom.js";
import { capitalised, t } from "page/words.js";
import { chooser } from "./widgets.js";

/** @import { Question } from "page/types.js" */

/**
 * @typedef {object} Box One that holds tiles.
 * @property {string} key The option that it gives.
 * @property {string} [who] Whose they are, for an option that is written `who=tiles`.
 *
 * @typedef {[string | null, string][] | null} Written Each tile of a box, with the text that writes it.
 */

const OPPONENTS = ["left", "across", "right"];
/** The ways to give the time left. A question has only one. */
const TIMES = ["turn", "draws", "wall"];
const WINDS = ["east", "south", "west", "north"];
const PRIZES = ["tenhou-phoenix-7", "tenhou-tokujou-4", "soul-jade-master-1", "soul-gold-expert-1"];

/** @type {Box[]} */
export const BOXES = [
  ...["hand", "dora", "indicator", "meld", "closed_kan", "seen", "offer"].map((key) => ({ key })),
  ...[...OPPONENTS, "self"].map((who) => ({ key: "river", who })),
  ...OPPONENTS.map((who) => ({ key: "open", who })),
];

/** The tiles to click, by suit, each with its name in the compact notation. */
const PALETTE = [
  ...[..."mps"].map((suit) =>
    [..."1234506789"].map((n) => [n === "0" ? `5${suit}r` : n + suit, n + suit]),
  ),
  [..."ESWNPFC"].map((name, index) => [name, `${index + 1}z`]),
];

/** @param {string} name A tile's mjai name. */
export const compactName = (name) => PALETTE.flat().find((it) => it[0] === name)?.[1] ?? name;

/** @type {(question: Question, key: string) => string[]} */
const listOf = (question, key) => [question[key] ?? []].flat().map(String);

/** @param {Box} box */
const isMelds = ({ key }) => ["meld", "closed_kan", "open"].includes(key);

/** @type {(question: Question, box: Box) => string} */
export function textOf(question, { key, who }) {
  const texts = listOf(question, key).filter((it) => !who || it.startsWith(`${who}=`));
  return texts.map((it) => it.replace(/^\w+=/, "")).join(" ");
}

/** @type {(question: Question, box: Box, text: string) => Question} */
function withText(question, box, text) {
  const { key, who } = box;
  const parts = (isMelds(box) ? text.split(/[\s,]+/) : [text.trim()]).filter(Boolean);
  if (key === "hand") return { ...question, hand: text };
  if (key === "offer")
    return { ...question, offer: parts[0] ? `${offererOf(question)}=${parts[0]}` : null };
  const others = listOf(question, key).filter((it) => who && !it.startsWith(`${who}=`));
  return { ...question, [key]: [...others, ...parts.map((it) => (who ? `${who}=${it}` : it))] };
}

/** @param {Question} question */
const offererOf = (question) => String(question.offer ?? "left").split("=")[0];

/** @param {Box} box */
const titleOf = ({ key, who }) =>
  t(`field-${key.replace("_", "-")}`, { who: who ? t(`who-${who}`) : "" });

/** `1m2m` as `12m`. @param {string} text */
const tidy = (text) => text.replace(/([mpsz])(?=\d+\1)/g, "");

/**
 * A box's text with one more tile. A meld is whole at three tiles, unless a fourth like them comes.
 * @type {(box: Box, text: string, name: string) => string}
 */
function withTile(box, text, name) {
  const last = (text.split(" ").at(-1) ?? "").replaceAll("0", "5");
  const [digit, suit] = name.replace("0", "5");
  const isWhole =
    isMelds(box) && (last.match(/\d/g)?.length ?? 0) >= 3 && last !== digit.repeat(3) + suit;
  return box.key === "offer" ? name : tidy(text + (isWhole ? " " : "") + name);
}

export class Editor {
  active = BOXES[0];
  /** @type {Question} */
  question = {};
  hint = html("small");
  pictures = BOXES.map(() => html("span", { class: "tiles" }));
  inputs = BOXES.map((box) => {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      this.change(withText(this.question, box, target.value), target);
    const id = `box-${box.key}${box.who ? `-${box.who}` : ""}`;
    const attributes = {
      id,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      "aria-label": titleOf(box),
      oninput,
    };
    return /** @type {HTMLInputElement} */ (html("input", attributes));
  });
  rows = BOXES.map((box, index) => {
    const activate = () => this.activate(box);
    const marks =
      box.key === "river" &&
      html(
        "span",
        { class: "tools" },
        this.marker(box, "*", t("mark-riichi")),
        this.marker(box, "t", t("mark-tsumogiri")),
      );
    return html(
      "div",
      { class: `box ${box.key}`, onfocusin: activate, onclick: activate },
      button(titleOf(box), activate, { class: "label" }),
      this.inputs[index],
      this.pictures[index],
      marks,
    );
  });
  settings = html("div", { class: "fields" });
  stakes = html("div", { class: "fields" });
  offerer = html("div", { class: "fields" });
  palette = html(
    "div",
    { class: "palette" },
    this.hint,
    ...PALETTE.map((suit) =>
      html(
        "div",
        {},
        ...suit.map(([name, text]) =>
          button(tile(name), () => this.add(text), { "data-tile": name }),
        ),
      ),
    ),
  );

  /**
   * @param {Question} question
   * @param {(question: Question, typedIn?: Element) => void} change
   */
  constructor(question, change) {
    this.change = change;
    const isGiven = (/** @type {string[]} */ keys) =>
      keys.some((key) => listOf(question, key).length > 0);
    /** @type {(title: string, keys: string[], ...children: Element[]) => Element} */
    const more = (title, keys, ...children) =>
      html("details", { open: isGiven(keys) }, html("summary", {}, title), ...children);
    const [hand, dora, ...rest] = this.rows;
    this.element = html(
      "div",
      { class: "editor" },
      hand,
      dora,
      this.palette,
      this.settings,
      more(
        t("more-table"),
        ["indicator", "meld", "closed_kan", "seen", "offer", "open", "river"],
        ...rest.slice(0, 5),
        this.offerer,
        ...rest.slice(5),
      ),
      more(t("more-scores"), ["scores"], this.stakes),
    );
    this.show(question);
    this.activate(BOXES[0]);
  }

  /** A button that puts a mark on a river's last tile, or takes it off. @type {(box: Box, mark: string, title: string) => Element} */
  marker(box, mark, title) {
    const toggle = (/** @type {string} */ marks) =>
      marks.includes(mark) ? marks.replace(mark, "") : marks + mark;
    const press = () =>
      this.change(
        withText(
          this.question,
          box,
          textOf(this.question, box).replace(/(?<=[mpsz])[*tc]*$/, toggle),
        ),
      );
    return button(title, press, { class: "small" });
  }

  /** Chooses the box that the palette fills. @param {Box} box */
  activate(box) {
    const row = this.rows[BOXES.indexOf(box)];
    this.active = box;
    for (const other of this.rows) other.classList.toggle("active", other === row);
    fill(this.hint, t("palette", { field: titleOf(box) }));
  }

  /** @param {string} name */
  add(name, box = this.active) {
    this.change(withText(this.question, box, withTile(box, textOf(this.question, box), name)));
  }

  /**
   * @param {Question} question
   * @param {Element} [typedIn] A box to leave as it is.
   */
  show(question, typedIn) {
    this.question = question;
    this.inputs.forEach((input, index) => {
      if (input !== typedIn) input.value = textOf(question, BOXES[index]);
    });
    if (!typedIn) this.showSettings();
  }

  /** Empties the other boxes for the time left. @type {(typedIn: Element) => Question} */
  withoutTimes(typedIn) {
    for (const key of TIMES) {
      const input = this.element.querySelector(`#set-${key}`);
      if (input instanceof HTMLInputElement && input !== typedIn) input.value = "";
    }
    return Object.fromEntries(TIMES.map((key) => [key, ""]));
  }

  showSettings() {
    const { question } = this;
    /** @type {(key: string, options: [string, string][]) => Element} */
    const list = (key, options) =>
      chooser(
        t(`field-${key}`),
        options,
        String(question[key]),
        (value) => this.change({ ...this.question, [key]: value }, this.element),
        `set-${key}`,
      );
    /** @type {(key: string, attributes: Record<string, string | number>) => Element} */
    const entry = (key, attributes) => {
      const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
        this.change(
          {
            ...this.question,
            ...(TIMES.includes(key) ? this.withoutTimes(target) : {}),
            [key]: target.value && (target.type === "number" ? Number(target.value) : target.value),
          },
          target,
        );
      return html(
        "label",
        { class: `field ${key}` },
        html("span", {}, t(`field-${key}`)),
        html("input", {
          id: `set-${key}`,
          value: listOf(question, key).join(","),
          oninput,
          ...attributes,
        }),
      );
    };
    const number = (
      /** @type {string} */ key,
      /** @type {number} */ min,
      /** @type {number} */ max,
    ) => entry(key, { type: "number", min, max });
    /** @type {[string, string][]} */
    const winds = WINDS.map((wind) => [wind[0].toUpperCase(), t(`wind-${wind}`)]);
    const offerBy = (/** @type {string} */ who) =>
      this.change(
        { ...this.question, offer: `${who}=${textOf(this.question, { key: "offer" })}` },
        this.element,
      );
    fill(this.settings, list("round", winds), list("wind", winds), number("turn", 1, 18));
    fill(
      this.offerer,
      chooser(
        t("field-offerer"),
        OPPONENTS.map((who) => [who, capitalised(t(`who-${who}`))]),
        offererOf(question),
        offerBy,
        "set-offerer",
      ),
    );
    fill(
      this.stakes,
      entry("scores", { placeholder: "25000,25000,25000,25000" }),
      number("kyoku", 1, 4),
      number("honba", 0, 99),
      number("sticks", 0, 99),
      number("wall", 0, 70),
      list("length", [
        ["half", t("length-half")],
        ["east", t("length-east")],
      ]),
      entry("prizes", { placeholder: "90/30/-30/-90", list: "prizes" }),
      html("datalist", { id: "prizes" }, ...PRIZES.map((value) => html("option", { value }))),
    );
  }

  /** Draws the tiles of each box, as the server read them. A click takes one out. @param {Written[]} written */
  showTiles(written) {
    BOXES.forEach((box, index) => {
      const tiles = written[index] ?? [];
      const without = (/** @type {number} */ place) =>
        tiles.toSpliced(place, 1).reduce((text, [, name]) => withTile(box, text, name), "");
      const picture = (/** @type {[string | null, string]} */ [name, text], /** @type {number} */ place) =>
        button(tile(name ?? "back"), () => this.change(withText(this.question, box, without(place))), {
          class: `${text.includes("*") ? "sideways" : ""} ${/t/.test(text) ? "dimmed" : ""}`,
          "aria-label": t("remove-tile", { tile: name ?? text }),
        });
      fill(this.pictures[index], ...tiles.map(picture));
    });
  }
}

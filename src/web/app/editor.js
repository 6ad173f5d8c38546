// The boxes and the tiles with which a position is written.

import { button, fill, html, tile } from "page/dom.js";
import { t } from "page/words.js";
import { listOf, offererOf, Settings } from "./settings.js";

/** @import { Question } from "page/types.js" */

/**
 * @typedef {object} Box One that holds tiles.
 * @property {string} key The option that it gives.
 * @property {string} [who] Whose they are, for an option that is written `who=tiles`.
 *
 * @typedef {[string | null, string][] | null} Written Each tile of a box, with the text that writes it.
 */

const OPPONENTS = ["left", "across", "right"];
/** The marks that a box's last tile may have, each with its name. @type {Record<string, string[][]>} */
const MARKS = {
  river: [
    ["*", "riichi"],
    ["t", "tsumogiri"],
  ],
  offer: [["k", "aside"]],
};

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
  // Who offers is kept while the tile is changed.
  if (key === "offer") return { ...question, offer: `${offererOf(question)}=${parts[0] ?? ""}` };
  const others = listOf(question, key).filter((it) => who && !it.startsWith(`${who}=`));
  return { ...question, [key]: [...others, ...parts.map((it) => (who ? `${who}=${it}` : it))] };
}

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

/** Whether the hand has its fourteen tiles, counting three for each meld. @param {Question} question */
function isFull(question) {
  const melds = listOf(question, "meld").length + listOf(question, "closed_kan").length;
  const hand = String(question.hand ?? "");
  // Other notations are left for the answer to count.
  return /^[\dmpsz\s]*$/.test(hand) && hand.replace(/\D/g, "").length + 3 * melds >= 14;
}

export class Editor {
  active = BOXES[0];
  /** @type {Question} */
  question = {};
  players = 4;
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
    const markers = (MARKS[box.key] ?? []).map(([mark, name]) => this.marker(box, mark, name));
    const marks = markers.length > 0 && html("span", { class: "tools" }, ...markers);
    return html(
      "div",
      { class: `box ${box.key} ${box.who ?? ""}`, onfocusin: activate, onclick: activate },
      button(titleOf(box), activate, { class: "label" }),
      this.inputs[index],
      this.pictures[index],
      marks,
    );
  });
  settings = new Settings(
    () => this.question,
    (question, typedIn) => this.change(question, typedIn),
  );
  palette = html(
    "div",
    { class: "palette" },
    this.hint,
    ...PALETTE.map((suit) =>
      html(
        "div",
        {},
        ...suit.map(([name, text]) =>
          button(tile(name), () => this.add(text), {
            "data-tile": name,
            class: /^[2-8]m/.test(name) && "only-four",
          }),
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
      this.settings.basics,
      more(
        t("more-table"),
        ["indicator", "meld", "closed_kan", "seen", "offer", "open", "river"],
        ...rest.slice(0, 5),
        this.settings.offerer,
        ...rest.slice(5),
        this.settings.norths,
      ),
      more(t("more-scores"), ["scores"], this.settings.stakes),
    );
    this.show(question);
    this.activate(BOXES[0]);
  }

  /** A button that puts a mark on a box's last tile, or takes it off. @type {(box: Box, mark: string, name: string) => Element} */
  marker(box, mark, name) {
    const toggle = (/** @type {string} */ marks) =>
      marks.includes(mark) ? marks.replace(mark, "") : marks + mark;
    const press = () =>
      this.change(
        withText(
          this.question,
          box,
          textOf(this.question, box).replace(/(?<=[mpsz])[*tck]*$/, toggle),
        ),
      );
    return button(t(`mark-${name}`), press, { class: `small ${name}` });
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
    if (box.key === "hand" && isFull(this.question)) return;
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
    if (!typedIn) this.settings.draw(this.players);
  }

  /**
   * Draws the tiles of each box, as the server read them. A click takes one out.
   * @param {Written[]} written
   * @param {number} players
   */
  showTiles(written, players) {
    if (players !== this.players) this.settings.draw(players);
    this.players = players;
    this.element.classList.toggle("three", players === 3);
    BOXES.forEach((box, index) => {
      const tiles = written[index] ?? [];
      const without = (/** @type {number} */ place) =>
        tiles.toSpliced(place, 1).reduce((text, [, name]) => withTile(box, text, name), "");
      const picture = (
        /** @type {[string | null, string]} */ [name, text],
        /** @type {number} */ place,
      ) =>
        button(
          tile(name ?? "back"),
          () => this.change(withText(this.question, box, without(place))),
          {
            class: `${text.includes("*") ? "sideways" : ""} ${/t/.test(text) ? "dimmed" : ""}`,
            "aria-label": t("remove-tile", { tile: name ?? text }),
          },
        );
      fill(this.pictures[index], ...tiles.map(picture));
    });
  }
}

// The parts of a position that are not tiles: the game, the winds, the time left and the stakes.

import { fill, html } from "page/dom.js";
import { opponentSides, SIDES } from "page/game.js";
import { capitalised, t } from "page/words.js";
import { chooser } from "./widgets.js";

/** @import { Question } from "page/types.js" */

/** The ways to give the time left. A question has only one. */
const TIMES = ["turn", "draws", "wall"];
const WINDS = ["east", "south", "west", "north"];
/** Each preset, with its site and its players. @type {Record<string, [string, number]>} */
const RULES = {
  "": ["tenhou", 4],
  "mahjong-soul": ["soul", 4],
  "tenhou-sanma": ["tenhou", 3],
  "mahjong-soul-sanma": ["soul", 3],
};
const PRIZES = ["tenhou-phoenix-7", "tenhou-tokujou-4", "soul-jade-master-1", "soul-gold-expert-1"];
/** By the number of players. @type {Record<number, {scores: string, prizes: string, wall: number}>} */
const USUAL = {
  4: { scores: "25000,25000,25000,25000", prizes: "90/30/-30/-90", wall: 69 },
  3: { scores: "35000,35000,35000", prizes: "135/0/-135", wall: 54 },
};

/** @type {(question: Question, key: string) => string[]} */
export const listOf = (question, key) => [question[key] ?? []].flat().map(String);

/** @param {Question} question */
export const offererOf = (question) => String(question.offer ?? "left").split(/[=＝:]/)[0];

/** Without what only the other game has, since its boxes go out of sight. @type {(question: Question) => Question} */
function forOtherGame(question) {
  const notAcross = (/** @type {string} */ key) =>
    listOf(question, key).filter((it) => !it.startsWith("across"));
  const { north, scores, prizes, kyoku, length, wall, ...rest } = question;
  const [offer = null] = notAcross("offer").map((it) => it.replace(/k$/, ""));
  const wind = question.wind === "N" ? null : question.wind;
  return { ...rest, river: notAcross("river"), open: notAcross("open"), offer, wind };
}

export class Settings {
  basics = html("div", { class: "fields" });
  offerer = html("div", { class: "fields" });
  norths = html("div", { class: "fields" });
  stakes = html("div", { class: "fields" });

  /**
   * @param {() => Question} question
   * @param {(question: Question, typedIn?: Element) => void} change
   */
  constructor(question, change) {
    this.question = question;
    this.change = change;
  }

  /** @type {(options: Question, typedIn?: Element) => void} */
  set(options, typedIn = this.basics) {
    this.change({ ...this.question(), ...options }, typedIn);
  }

  /** Empties the other boxes for the time left. @type {(typedIn: Element) => Question} */
  withoutTimes(typedIn) {
    for (const key of TIMES) {
      const input = document.querySelector(`#set-${key}`);
      if (input instanceof HTMLInputElement && input !== typedIn) input.value = "";
    }
    return Object.fromEntries(TIMES.map((key) => [key, ""]));
  }

  /** @type {(key: string, options: [string, string][]) => Element} */
  list(key, options) {
    const choose = (/** @type {string} */ value) => this.set({ [key]: value });
    return chooser(
      t(`field-${key}`),
      options,
      String(this.question()[key] ?? ""),
      choose,
      `set-${key}`,
    );
  }

  /** @type {(key: string, attributes: Record<string, string | number>, title?: string) => Element} */
  entry(key, attributes, title = t(`field-${key}`)) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      const value =
        target.value && (target.type === "number" ? Number(target.value) : target.value);
      this.set({ ...(TIMES.includes(key) && this.withoutTimes(target)), [key]: value }, target);
    };
    const value = listOf(this.question(), key).join(",");
    return field(key, title, { value, oninput, ...attributes });
  }

  /** The count of those that one player has set aside. @param {string} who */
  northsOf(who) {
    const isTheirs = (/** @type {string} */ it) =>
      (it.includes("=") ? it.split("=")[0] : "self") === who;
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      const others = listOf(this.question(), "north").filter((it) => !isTheirs(it));
      this.set({ north: [...others, ...(target.value ? [`${who}=${target.value}`] : [])] }, target);
    };
    const value = listOf(this.question(), "north").find(isTheirs)?.split("=").at(-1) ?? "";
    const title =
      who === "self" ? t("field-own-norths") : t("field-norths", { who: t(`who-${who}`) });
    return field(`north-${who}`, title, { type: "number", min: 0, max: 4, value, oninput });
  }

  /** @param {number} players */
  draw(players) {
    const [question, usual] = [this.question(), USUAL[players]];
    /** @type {(key: string, min: number, max: number) => Element} */
    const number = (key, min, max) => this.entry(key, { type: "number", min, max });
    /** @type {[string, string][]} */
    const winds = WINDS.slice(0, players).map((wind) => [wind[0].toUpperCase(), t(`wind-${wind}`)]);
    const opponents = opponentSides(players).map((side) => SIDES[side]);
    const playBy = (/** @type {string} */ rules) => {
      const isSame = (RULES[rules]?.[1] ?? players) === players;
      this.change({ ...(isSame ? this.question() : forOtherGame(this.question())), rules });
    };
    const game = chooser(
      t("field-rules"),
      Object.entries(RULES).map(([name, [site, count]]) => [
        name,
        `${t("players", { count })} · ${t(`site-${site}`)}`,
      ]),
      String(question.rules ?? ""),
      playBy,
      "set-rules",
    );
    game.classList.add("rules");
    const offerBy = (/** @type {string} */ who) =>
      this.set({ offer: `${who}=${String(this.question().offer ?? "").split(/[=＝:]/)[1] ?? ""}` });
    fill(
      this.basics,
      game,
      players === 3 && this.northsOf("self"),
      this.list("round", winds),
      this.list("wind", winds),
      number("turn", 1, 18),
    );
    fill(
      this.offerer,
      chooser(
        t("field-offerer"),
        opponents.map((who) => [who, capitalised(t(`who-${who}`))]),
        offererOf(question),
        offerBy,
        "set-offerer",
      ),
    );
    fill(this.norths, ...(players === 3 ? opponents.map((who) => this.northsOf(who)) : []));
    fill(
      this.stakes,
      this.entry("scores", { placeholder: usual.scores }, t("field-scores", { count: players })),
      number("kyoku", 1, players),
      number("honba", 0, 99),
      number("sticks", 0, 99),
      number("wall", 0, usual.wall),
      this.list("length", [
        ["half", t("length-half")],
        ["east", t("length-east")],
      ]),
      this.entry("prizes", { placeholder: usual.prizes, list: "prizes" }),
      html("datalist", { id: "prizes" }, ...PRIZES.map((value) => html("option", { value }))),
    );
  }
}

/** @type {(key: string, title: string, attributes: import("page/dom.js").Attributes) => Element} */
const field = (key, title, attributes) =>
  html(
    "label",
    { class: `field ${key}` },
    html("span", {}, title),
    html("input", { id: `set-${key}`, ...attributes }),
  );

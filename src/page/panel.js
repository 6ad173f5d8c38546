// Beside the table: the verdict and the candidates, or how the hand ended.

import { button, html, playerName, tile, tiles } from "page/dom.js";
import { capitalised, percent, signed, t, trend, whole } from "page/words.js";
import {
  heatOf,
  LEAST_DANGER,
  opponentSides,
  SIDES,
  seatAt,
  sideOf,
  totalDanger,
} from "page/game.js";

/** @import { Child } from "page/dom.js" */
/** @import { Seating } from "page/game.js" */
/** @import { Candidate, Decision, Ending, Player, Scene, Step, Win } from "page/types.js" */

/**
 * A move in words and tiles.
 * @param {Pick<Candidate, "action" | "tiles" | "discard" | "dama">} candidate
 * @param {boolean} [terse] Leaves a plain discard as its tile alone.
 */
export function move({ action, tiles: meld = [], discard, dama }, terse = false) {
  const name = dama ? "dama" : action.replace("_", "-");
  return html(
    "span",
    { class: "move" },
    !(terse && name === "discard") && t(`action-${name}`),
    tiles(action === "north" ? ["N"] : meld.toSorted()),
    discard && html("span", { class: "move" }, meld.length > 0 && "→", tile(discard)),
  );
}

/** @param {Decision} decision */
export const badge = ({ grade, label, byPlacement }) =>
  label &&
  html(
    "span",
    { class: `badge ${grade}`, title: byPlacement && t("about-placement") },
    capitalised(label),
  );

/**
 * @param {string} title
 * @param {string | null} grade
 * @param {Candidate} candidate
 * @param {boolean} [isMove]
 */
function choice(title, grade, candidate, isMove = true) {
  const { shanten = -1, wins } = candidate;
  // A tile that gives no yaku completes the hand, but does not win.
  const winners = wins?.filter(({ ron, tsumo }) => ron ?? tsumo);
  const useful = winners?.map((it) => it.tile) ?? candidate.useful ?? [];
  const count = winners?.reduce((sum, it) => sum + it.live, 0) ?? candidate.useful_count ?? 0;
  const marks = [candidate.furiten && t("mark-furiten"), candidate.no_yaku && t("mark-no-yaku")];
  const shape = shanten === 0 ? t("shape-tenpai", { count }) : t("shape-far", { shanten, count });
  return html(
    "div",
    { class: `choice ${grade}` },
    html("b", {}, title),
    isMove && move(candidate),
    shanten >= 0 && html("small", {}, [shape, ...marks].filter(Boolean).join(" ")),
    shanten >= 0 && tiles(useful),
  );
}

/** @type {(decision: Decision, scene?: Scene) => Element} */
function choiceCards({ candidates, played, grade }, scene) {
  const [best, next] = candidates;
  // With no tile on offer there is nothing to pass.
  if (best.action === "pass" && !next && !scene?.offer)
    return html("div", { class: "choices" }, choice(t("as-it-stands"), "agreed", best, false));
  const cards =
    played === 0
      ? [choice(next ? t("played-best") : t("played"), grade, best)]
      : [
          played !== null && choice(t("played"), grade, candidates[played]),
          choice(t("best"), "agreed", best),
          grade === null && next && choice(t("next-best"), "close", next),
        ];
  return html("div", { class: "choices" }, ...cards);
}

/**
 * @typedef {object} Column
 * @property {string} key Of its title and of its hint.
 * @property {(candidate: Candidate) => number | undefined} value
 * @property {(value: number, byPlacement: boolean) => string} text
 * @property {"medium" | "wide"} [needs] The narrowest panel that has room for it.
 */

/** @type {Column[]} */
const COLUMNS = [
  {
    key: "cost",
    value: (it) => it.cost ?? undefined,
    text: (cost, byPlacement) => (byPlacement ? cost.toFixed(2) : whole(cost)),
  },
  { key: "points", value: (it) => it.points, text: signed },
  { key: "shanten", value: (it) => it.shanten, text: String, needs: "medium" },
  { key: "useful", value: (it) => it.useful_count, text: String, needs: "medium" },
  {
    key: "tenpai",
    value: (it) => it.tenpai,
    text: (share) => `${percent(share, 0)}%`,
    needs: "wide",
  },
  { key: "win", value: (it) => it.win, text: (share) => `${percent(share, 1)}%` },
  { key: "mean-win", value: (it) => it.mean_win || undefined, text: whole, needs: "wide" },
];

/** The deal-in chance below which no tile is worth a second look. */
const CALM = 0.01;

/** Whether a narrow table shows the columns that it has no room for, in place of the others. */
let showsMore = false;

/** @param {{target: Element}} event */
function swapColumns({ target }) {
  showsMore = !showsMore;
  target.closest("table")?.classList.toggle("more", showsMore);
  target.ariaPressed = String(showsMore);
}

/** @type {(danger: number | undefined, look: string) => Element} */
function dangerCell(danger, look) {
  if (danger === undefined) return html("td", { class: look });
  if (danger === 0) return html("td", { class: `${look} nil` }, "0");
  return html(
    "td",
    { class: `${look} heat`, style: `--heat: ${heatOf(danger) * 100}%` },
    percent(danger, 1),
  );
}

/**
 * @param {Seating} seating
 * @param {Decision} decision
 */
function candidateTable(seating, { candidates, played, grade, byPlacement }) {
  const columns = COLUMNS.filter(({ value }) => candidates.some((it) => value(it) !== undefined));
  const sides = opponentSides(seating.names.length).filter((side) =>
    candidates.some((it) => (it.danger?.[seatAt(seating, side)] ?? 0) >= LEAST_DANGER),
  );
  // Where room is short, slight risks give way to the hand's shape.
  const isCalm = candidates.every((it) => totalDanger(it) < CALM);
  const dangerLook = isCalm ? "medium" : "chief";
  /** @type {(column: {key: string, needs?: string}) => string | false} */
  const look = ({ key, needs }) =>
    (isCalm && needs === "medium" ? "chief" : needs) ??
    (!["move", "cost"].includes(key) && "chief");
  const rows = candidates.map((candidate, index) => {
    const name = move(candidate, true);
    if (candidate.narrowed) name.append("~");
    if (candidate.folding)
      name.append(html("small", { class: "fold", title: t("hint-fold") }, t("fold")));
    return html(
      "tr",
      { class: index === played ? `played ${grade}` : index === 0 && "agreed" },
      html("td", {}, name),
      ...columns.map((column) => {
        const figure = column.value(candidate);
        const text = figure !== undefined && column.text(figure, byPlacement);
        return html("td", { class: look(column) }, text);
      }),
      ...sides.map((side) => dangerCell(candidate.danger?.[seatAt(seating, side)], dangerLook)),
    );
  });
  const swap = button(t("more-figures"), swapColumns, {
    class: "small swap",
    "aria-pressed": String(showsMore),
  });
  const unit = t(byPlacement ? "unit-placement" : "unit-points");
  const headings = [{ key: "move" }, ...columns].map((column) =>
    html(
      "th",
      { class: look(column), title: t(`hint-${column.key}`), rowspan: 2 },
      capitalised(t(`column-${column.key}`)),
      column.key === "cost" && html("small", { class: "unit" }, unit),
      column.key === "move" && swap,
    ),
  );
  const opponents = sides.map((side) =>
    html(
      "th",
      { class: dangerLook, title: seating.names[seatAt(seating, side)] },
      capitalised(t(`who-${SIDES[side]}`)),
    ),
  );
  const danger =
    sides.length > 0 &&
    html(
      "th",
      { class: dangerLook, colspan: sides.length },
      `${capitalised(t("column-deal-in"))} %`,
    );
  const head = html("thead", {}, html("tr", {}, ...headings, danger), html("tr", {}, ...opponents));
  return html("table", { class: showsMore && "more" }, head, html("tbody", {}, ...rows));
}

/**
 * @param {Win} win
 * @param {Player} winner
 */
function winCard(win, winner) {
  const yaku = win.yaku.map(([name, han]) => html("li", {}, name, html("small", {}, ` ${han}`)));
  return html(
    "div",
    { class: "win" },
    html("b", {}, win.title),
    html(
      "div",
      { class: "move" },
      tiles(winner.hand ?? []),
      ...winner.melds.map((meld) => tiles(meld.tiles.toSorted())),
      win.tile && tile(win.tile),
    ),
    win.value && html("b", {}, capitalised(win.value)),
    html("ol", { class: "yaku" }, ...yaku),
    win.ura.length > 0 && html("small", { class: "move" }, t("table-ura"), tiles(win.ura)),
  );
}

/**
 * @param {Seating} seating
 * @param {Scene} scene The table before the payments.
 * @param {Ending} ending
 */
function payments({ names, seat: ours }, { players }, { before, after }) {
  const change = (/** @type {number} */ points) =>
    html("td", { class: trend(points) }, signed(points));
  const rows = names.map((name, seat) =>
    html(
      "tr",
      { class: seat === ours && "end" },
      html("td", {}, playerName(name)),
      html("td", { class: "medium" }, whole(before[seat])),
      change(players[seat].score - before[seat]),
      change(after[seat] - players[seat].score),
      html("td", {}, whole(after[seat])),
    ),
  );
  const headings = ["player", "before", "riichi", "paid", "score"].map((key) =>
    html("th", { class: key === "before" && "medium" }, capitalised(t(`column-${key}`))),
  );
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
  );
}

/**
 * What the player is answering.
 * @param {Seating} seating
 * @param {Scene} scene
 */
function occasion(seating, { offer, players }) {
  const { drawn } = players[seating.seat];
  if (!offer) return drawn && html("span", { class: "move" }, t("drew"), tile(drawn));
  const who = capitalised(t(`who-${SIDES[sideOf(seating, offer.seat)]}`));
  return html(
    "span",
    { class: "move" },
    t(offer.discarded ? "discards" : offer.aside ? "sets-aside" : "makes-kan", { who }),
    tile(offer.tile),
  );
}

/**
 * What each opponent who is ready waits on.
 * @param {Seating} seating
 * @param {Scene} scene
 */
const waitLines = ({ seat: ours, names }, { players }) =>
  players.map(
    ({ waits }, seat) =>
      seat !== ours &&
      waits &&
      html("p", { class: "waits move" }, t("waits-on", { name: names[seat] }), tiles(waits)),
  );

/**
 * The verdict, and under it the figures.
 * @param {Seating} seating
 * @param {Partial<Step>} step
 * @param {{title?: Child, reveal?: boolean, tools?: Child[]}} [options]
 */
export function panel(seating, step, { title = step.title, reveal = false, tools = [] } = {}) {
  const { decision, ending, scene, moved, news = [] } = step;
  const note = (/** @type {string} */ text) => html("li", {}, text);
  const verdict = html(
    "div",
    { id: "verdict" },
    html(
      "div",
      { class: "heading" },
      html("h2", {}, title),
      scene && !ending && !moved && occasion(seating, scene),
      decision && badge(decision),
    ),
    moved && html("p", { id: "moved", class: "lead" }, moved),
    news.length > 0 && html("ol", { class: "news" }, ...news.map(note)),
    decision?.reason && html("p", { id: "reason" }, decision.reason),
    decision?.secondOpinion && html("p", { id: "second-opinion" }, decision.secondOpinion),
    decision && choiceCards(decision, scene),
    decision?.remark &&
      html("pre", { class: "remark", tabindex: 0 }, t("review-remark", { text: decision.remark })),
    ...((scene && ending?.wins.map((win) => winCard(win, scene.players[win.seat]))) ?? []),
    ending && html("ol", { class: "stakes" }, ...ending.notes.map(capitalised).map(note)),
    ...(scene && reveal && !ending ? waitLines(seating, scene) : []),
  );
  const figures =
    scene && ending
      ? payments(seating, scene, ending)
      : decision && decision.candidates.length > 1 && candidateTable(seating, decision);
  return [
    verdict,
    html("div", { id: "details", tabindex: 0 }, figures),
    tools.length > 0 && html("div", { class: "tools" }, ...tools),
  ];
}

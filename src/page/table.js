// The table. Each seat is drawn as if it sat at the bottom, then turned about the centre.

import { html, svg } from "page/dom.js";
import { percent, t, whole } from "page/words.js";
import { heatOf, LEAST_DANGER, seatAt, sideFrom, sidesAmong, totalDanger } from "page/game.js";

/** @import { Seating } from "page/game.js" */
/** @import { Meld, Player, Scene, Step } from "page/types.js" */

/**
 * @typedef {object} TableOptions
 * @property {boolean} [reveal] Shows every hand.
 * @property {boolean} [handOnly] Leaves out all but our own tiles.
 * @property {string[]} [choices] Our tiles that can be picked.
 * @property {(tile: string) => void} [pick]
 */

/** @typedef {"upright" | "sideways" | "added" | "hidden"} Pose */

const RIVER_TILE = 39;
const FAR_TILE = 34;
const OWN_TILE = 53;
const OWN_MELD_TILE = 41;
const TALL = 4 / 3;
const OUTLINE = { x: 1, y: 1, width: 58, height: 78, rx: 7 };

/**
 * A meld from left to right. The called tile lies sideways, on the side that it came from, if that
 * is known.
 * @param {Meld} meld
 * @param {number} owner
 * @param {number} players
 * @returns {[string, Pose][]}
 */
function posed({ kind, tiles, from }, owner, players) {
  if (kind === "closed kan") {
    // A red five comes first, and is moved inwards to lie face up.
    const [a, b, c, d] = tiles;
    return [
      [b, "hidden"],
      [a, "upright"],
      [c, "upright"],
      [d, "hidden"],
    ];
  }
  const side = from !== null ? sideFrom(from, owner, players) : kind === "chi" ? 3 : null;
  if (side === null) return tiles.map((name) => [name, "upright"]);
  const [called, ...own] = tiles;
  /** @type {[string, Pose][]} */
  const lying = [[called, "sideways"]];
  if (kind === "added kan") lying.push([own.splice(-1)[0], "added"]);
  /** @type {[string, Pose][]} */
  const standing = own.map((name) => [name, "upright"]);
  return standing.toSpliced([own.length, 1, 0][side - 1], 0, ...lying);
}

/** Lays tiles out from left to right, standing on y = 0. */
class Row {
  /** @type {Element[]} */
  parts = [];
  x = 0;

  /** @param {string[]} dora */
  constructor(dora) {
    this.dora = dora;
  }

  /**
   * @param {string} name
   * @param {number} width
   * @param {{pose?: Pose, look?: string, lift?: number}} how
   */
  add(name, width, { pose = "upright", look = "", lift = 0 } = {}) {
    const height = width * TALL;
    // An added tile lies above the called one, so it steps back over it.
    if (pose === "added") this.x -= height;
    const lying = pose === "sideways" || pose === "added";
    const place = lying
      ? `translate(${this.x} ${pose === "added" ? -width : 0}) rotate(-90)`
      : `translate(${this.x} ${-height - lift})`;
    const face = pose === "hidden" ? "back" : name;
    const part = svg(
      "g",
      { class: look, transform: `${place} scale(${width / 60})`, "data-tile": face },
      svg("use", { href: `#tile-${face}` }),
      this.dora.includes(face.replace("r", "")) && svg("rect", { class: "gilt", ...OUTLINE }),
      svg("rect", { class: "wash", ...OUTLINE }),
    );
    this.parts.push(part);
    this.x += lying ? height : width;
    return part;
  }

  /**
   * @param {Scene} scene
   * @param {number} owner
   * @param {number} width
   */
  addMelds({ players }, owner, width) {
    for (const meld of players[owner].melds.toReversed()) {
      this.x += 10;
      for (const [name, pose] of posed(meld, owner, players.length))
        this.add(name, width, { pose });
    }
  }

  /**
   * @param {number} y
   * @param {number} [left] By default the row is centred.
   */
  at(y, left = -this.x / 2) {
    return svg("g", { transform: `translate(${left} ${y})` }, ...this.parts);
  }
}

/**
 * Six tiles to a row, and whatever is left in the third.
 * @param {Scene} scene
 * @param {number} seat
 */
function river(scene, seat) {
  const rows = [0, 1, 2].map(() => new Row(scene.dora));
  const discards = scene.players[seat].river;
  const isOffering = scene.offer?.seat === seat && scene.offer.discarded;
  discards.forEach(({ tile, tsumogiri, riichi, called }, index) => {
    const offered = isOffering && index === discards.length - 1;
    const look = offered ? "offered" : called ? "called" : tsumogiri ? "tsumogiri" : "";
    const pose = riichi ? "sideways" : "upright";
    rows[Math.min(2, Math.floor(index / 6))].add(tile, RIVER_TILE, { pose, look });
  });
  return rows.map((row, index) => row.at(182 + index * RIVER_TILE * TALL, -3 * RIVER_TILE));
}

/**
 * Those that a seat has set aside, in the corner beside its river.
 * @param {Scene} scene
 * @param {number} seat
 */
function norths({ players, dora, offer }, seat) {
  const [row, count] = [new Row(dora), players[seat].norths ?? 0];
  for (let made = 1; made <= count; made++) {
    const isOffered = offer?.seat === seat && offer.aside && made === count;
    row.add("N", FAR_TILE, { look: isOffered ? "offered" : "" });
  }
  return count > 0 && svg("g", { class: "norths" }, row.at(226, 176));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {boolean} revealed
 */
function farHand(scene, seat, revealed) {
  const player = scene.players[seat];
  const row = new Row(scene.dora);
  const backs = Array(13 - 3 * player.melds.length).fill("back");
  for (const name of (revealed && player.hand) || backs) row.add(name, FAR_TILE);
  if (player.drawn) {
    row.x += 6;
    row.add(revealed ? player.drawn : "back", FAR_TILE);
  }
  row.addMelds(scene, seat, FAR_TILE);
  return row.at(372);
}

/**
 * The flag over a tile in the hand.
 * @param {string} text
 * @param {string} grade
 */
const tag = (text, grade) =>
  svg(
    "g",
    { class: `tag ${grade}` },
    svg("rect", { x: 0.5, y: -27, width: 59, height: 23, rx: 7 }),
    svg("text", { x: 30, y: -10.5 }, text),
  );

/** @param {number} danger */
function risk(danger) {
  const heat = heatOf(danger);
  return svg(
    "g",
    { class: "risk", style: `--heat: ${Math.sqrt(heat) * 100}%` },
    svg("rect", { ...OUTLINE, opacity: heat * 0.45 }),
    svg(
      "text",
      { x: 30, y: 103 },
      percent(danger, danger > 0 && danger < 0.0095 ? 1 : 0),
      svg("tspan", {}, "%"),
    ),
  );
}

/**
 * @param {Element} part
 * @param {string} name
 * @param {(tile: string) => void} pick
 */
function makePickable(part, name, pick) {
  part.setAttribute("role", "button");
  part.setAttribute("tabindex", "0");
  part.setAttribute("aria-label", t("move-discard", { tile: name }));
  part.addEventListener("click", () => pick(name));
  part.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) pick(name);
  });
}

/**
 * Our concealed tiles, with each one's risk, and flags on the best and the played discard.
 * @param {number} seat
 * @param {Step} step
 * @param {TableOptions} options
 * @param {(isDrawn: boolean) => Row} rowFor Where the next tile goes.
 */
function layHand(seat, { scene, decision }, { reveal, choices, pick }, rowFor) {
  const { hand, drawn } = scene.players[seat];
  const held = [...(hand ?? []), ...(drawn ? [drawn] : [])];
  const candidates = decision?.candidates ?? [];
  const played = decision?.played == null ? undefined : candidates[decision.played];
  const [bestAt, playedAt] = [candidates[0], played].map((it) =>
    held.lastIndexOf(it?.discard ?? ""),
  );
  const atRisk =
    candidates[0]?.action !== "win" && candidates.some((it) => totalDanger(it) >= LEAST_DANGER);
  const awaited = scene.players.flatMap(
    (it, other) => (reveal && other !== seat && it.waits) || [],
  );

  held.forEach((name, index) => {
    const row = rowFor(Boolean(drawn) && index === held.length - 1);
    const look = awaited.includes(name.replace("r", "")) ? "awaited" : "";
    const part = row.add(name, OWN_TILE, { lift: index === playedAt ? 7 : 0, look });
    const discard = candidates.find((it) => it.discard === name && it.danger);
    if (atRisk && discard) part.append(risk(totalDanger(discard)));
    if (index === playedAt) part.append(tag(t("played"), decision?.grade ?? ""));
    else if (index === bestAt) part.append(tag(t("best"), "agreed"));
    if (pick && choices?.includes(name)) makePickable(part, name, pick);
    else if (choices?.length) part.classList.add("tsumogiri");
  });
}

/** @type {(seat: number, step: Step, options: TableOptions) => Element} */
function ownHand(seat, step, options) {
  const row = new Row(step.scene.dora);
  layHand(seat, step, options, (isDrawn) => {
    if (isDrawn) row.x += 14;
    return row;
  });
  row.addMelds(step.scene, seat, OWN_MELD_TILE);
  return svg("g", { id: "own-hand" }, row.at(418));
}

/**
 * Our hand again, in tiles that wrap and are large enough for a finger. A phone shows it in place
 * of the one on the table.
 * @type {(seating: Seating, step: Step, options: TableOptions) => Element}
 */
export function rack({ seat }, step, options) {
  /** @type {Row[]} */
  const rows = [];
  layHand(seat, step, options, () => rows[rows.push(new Row(step.scene.dora)) - 1]);
  const has = (/** @type {string} */ part) => rows.some((it) => it.parts[0].querySelector(part));
  const [above, below] = [has(".tag") ? 32 : 2, has(".risk") ? 26 : 2];
  const height = OWN_TILE * TALL + above;
  const viewBox = `-1 ${-height} ${OWN_TILE + 2} ${height + below}`;
  const melds = new Row(step.scene.dora);
  melds.addMelds(step.scene, seat, 30);
  // They take the cells of the tiles that they came from.
  const cells = Math.min(7, 3 * step.scene.players[seat].melds.length);
  const size = { style: `grid-column: span ${cells} / -1`, viewBox: `0 -48 ${melds.x} 50` };
  return html(
    "div",
    { id: "rack", class: "baize" },
    ...rows.map((row) => svg("svg", { viewBox }, row.at(0, 0))),
    melds.x > 0 && svg("svg", { class: "melds", ...size }, melds.at(0, 0)),
  );
}

/**
 * A seat's name, wind, score and riichi stick.
 * @param {Player} player
 * @param {string} fullName
 * @param {number} side
 */
function plate(player, fullName, side) {
  // Turned with its seat, the far player's text would be upside down.
  const upright = (/** @type {number} */ y) => `translate(0 ${y}) rotate(${side === 2 ? 180 : 0})`;
  const letters = [...fullName];
  const name =
    letters.length > 20
      ? `${letters.slice(0, 10).join("")}…${letters.slice(-9).join("")}`
      : fullName;
  const wind = t(`wind-${player.wind.toLowerCase()}`)[0];
  return [
    svg(
      "text",
      { class: "score", y: 8, transform: upright(88) },
      svg("tspan", { class: player.wind === "East" ? "wind dealer" : "wind" }, wind),
      svg("tspan", { dx: 9 }, whole(player.score)),
    ),
    side > 0 && svg("text", { class: "quiet", y: 6, transform: upright(308) }, name),
    player.riichi && svg("rect", { x: -48, y: 106, width: 96, height: 10, rx: 5, fill: "#fffdf6" }),
    player.riichi && svg("circle", { cy: 111, r: 3.4, fill: "#c8252c" }),
  ];
}

/** @param {Step} step */
function centre({ scene, round }) {
  const { counters, sticks } = scene;
  const indicators = new Row([]);
  for (let index = 0; index < 5; index++) indicators.add(scene.indicators[index] ?? "back", 30);
  /** @type {(count: number, key: string, y: number) => Element | false} */
  const stake = (count, key, y) =>
    count > 0 && svg("text", { class: "quiet", y }, t(key, { count }));
  const left = scene.players.length === 3 ? -75 : -288;
  const rise = counters > 0 || sticks > 0 ? 16 : 0;
  return [
    svg("rect", { class: "centre", x: -122, y: -122, width: 244, height: 244, rx: 18 }),
    svg("text", { class: "round-name", y: -2 - rise }, round),
    svg("text", { class: "quiet", y: 24 - rise }, t("table-wall", { count: scene.wall })),
    stake(counters, "table-counters", 30),
    stake(sticks, "table-sticks", counters > 0 ? 52 : 30),
    svg("text", { class: "quiet", x: left + 75, y: -204 }, t("table-indicators")),
    indicators.at(-152, left),
  ];
}

/**
 * @param {Seating} seating
 * @param {Step} step
 * @param {TableOptions} [options]
 */
export function table(seating, step, options = {}) {
  const { scene, ending } = step;
  const seats = sidesAmong(scene.players.length).map((side) => {
    const seat = seatAt(seating, side);
    return svg(
      "g",
      { transform: `rotate(${-90 * side})`, "data-seat": seat },
      ...plate(scene.players[seat], seating.names[seat], side),
      ...river(scene, seat),
      norths(scene, seat),
      side > 0 && farHand(scene, seat, Boolean(options.reveal || ending?.shown.includes(seat))),
    );
  });
  const viewBox = options.handOnly ? "-400 312 800 140" : "-400 -384 800 836";
  return svg(
    "svg",
    {
      id: "table",
      class: "baize",
      viewBox,
      role: options.pick ? "group" : "img",
      "aria-label": t("table-label"),
    },
    ...(options.handOnly
      ? []
      : [
          svg("rect", { class: "ledge", x: -392, y: 332, width: 784, height: 113, rx: 12 }),
          ...centre(step),
          ...seats,
        ]),
    ownHand(seating.seat, step, options),
  );
}

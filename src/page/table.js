// The table. Each seat is drawn as if it sat at the bottom, then turned about the centre.

import { svg } from "page/dom.js";
import { percent, t, whole } from "page/words.js";
import { heatOf, seatAt, totalDanger } from "page/game.js";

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
 * A meld from left to right. The called tile lies sideways, on the side that it came from.
 * @param {Meld} meld
 * @param {number} owner
 * @returns {[string, Pose][]}
 */
function posed({ kind, tiles, from }, owner) {
  if (from === null) {
    // A red five comes first, and is moved inwards to lie face up.
    const [a, b, c, d] = tiles;
    return [
      [b, "hidden"],
      [a, "upright"],
      [c, "upright"],
      [d, "hidden"],
    ];
  }
  const [called, ...own] = tiles;
  /** @type {[string, Pose][]} */
  const lying = [[called, "sideways"]];
  if (kind === "added kan") lying.push([own.splice(-1)[0], "added"]);
  /** @type {[string, Pose][]} */
  const standing = own.map((name) => [name, "upright"]);
  return standing.toSpliced([own.length, 1, 0][(from + 3 - owner) % 4], 0, ...lying);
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
   * @param {Meld[]} melds
   * @param {number} owner
   * @param {number} width
   */
  addMelds(melds, owner, width) {
    for (const meld of melds.toReversed()) {
      this.x += 10;
      for (const [name, pose] of posed(meld, owner)) this.add(name, width, { pose });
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
 * @param {Scene} scene
 * @param {number} seat
 * @param {boolean} revealed
 */
function farHand({ players, dora }, seat, revealed) {
  const player = players[seat];
  const row = new Row(dora);
  const backs = Array(13 - 3 * player.melds.length).fill("back");
  for (const name of (revealed && player.hand) || backs) row.add(name, FAR_TILE);
  if (player.drawn) {
    row.x += 6;
    row.add(revealed ? player.drawn : "back", FAR_TILE);
  }
  row.addMelds(player.melds, seat, FAR_TILE);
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
    pick(name);
  });
}

/**
 * Our hand, with each tile's risk, and flags on the best and the played discard.
 * @param {number} seat
 * @param {Step} step
 * @param {TableOptions} options
 */
function ownHand(seat, { scene, decision }, { reveal, choices, pick }) {
  const { hand, drawn, melds } = scene.players[seat];
  const held = [...(hand ?? []), ...(drawn ? [drawn] : [])];
  const candidates = decision?.candidates ?? [];
  const played = decision?.played == null ? undefined : candidates[decision.played];
  const [bestAt, playedAt] = [candidates[0], played].map((it) =>
    held.lastIndexOf(it?.discard ?? ""),
  );
  const atRisk =
    candidates[0]?.action !== "win" && candidates.some((it) => totalDanger(it) >= 0.0005);
  const awaited = scene.players.flatMap(
    (it, other) => (reveal && other !== seat && it.waits) || [],
  );

  const row = new Row(scene.dora);
  held.forEach((name, index) => {
    if (drawn && index === held.length - 1) row.x += 14;
    const look = awaited.includes(name.replace("r", "")) ? "awaited" : "";
    const part = row.add(name, OWN_TILE, { lift: index === playedAt ? 7 : 0, look });
    const discard = candidates.find((it) => it.discard === name && it.danger);
    if (atRisk && discard) part.append(risk(totalDanger(discard)));
    if (index === playedAt) part.append(tag(t("played"), decision?.grade ?? ""));
    else if (index === bestAt) part.append(tag(t("best"), "agreed"));
    if (pick && choices?.includes(name)) makePickable(part, name, pick);
    else if (choices?.length) part.classList.add("tsumogiri");
  });
  row.addMelds(melds, seat, OWN_MELD_TILE);
  return svg("g", { id: "own-hand" }, row.at(418));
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
  const rise = counters > 0 || sticks > 0 ? 16 : 0;
  return [
    svg("rect", { class: "centre", x: -122, y: -122, width: 244, height: 244, rx: 18 }),
    svg("text", { class: "round-name", y: -2 - rise }, round),
    svg("text", { class: "quiet", y: 24 - rise }, t("table-wall", { count: scene.wall })),
    stake(counters, "table-counters", 30),
    stake(sticks, "table-sticks", counters > 0 ? 52 : 30),
    svg("text", { class: "quiet", x: -213, y: -204 }, t("table-indicators")),
    indicators.at(-152, -288),
  ];
}

/**
 * @param {Seating} seating
 * @param {Step} step
 * @param {TableOptions} [options]
 */
export function table(seating, step, options = {}) {
  const { scene, ending } = step;
  const seats = [0, 1, 2, 3].map((side) => {
    const seat = seatAt(seating, side);
    return svg(
      "g",
      { transform: `rotate(${-90 * side})`, "data-seat": seat },
      ...plate(scene.players[seat], seating.names[seat], side),
      ...river(scene, seat),
      side > 0 && farHand(scene, seat, Boolean(options.reveal || ending?.shown.includes(seat))),
    );
  });
  const viewBox = options.handOnly ? "-400 312 800 140" : "-400 -384 800 836";
  return svg(
    "svg",
    { id: "table", viewBox, role: options.pick ? "group" : "img", "aria-label": t("table-label") },
    ...(options.handOnly
      ? []
      : [
          svg("rect", { class: "rack", x: -392, y: 332, width: 784, height: 113, rx: 12 }),
          ...centre(step),
          ...seats,
        ]),
    ownHand(seating.seat, step, options),
  );
}

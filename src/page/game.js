// Seats and sides. Tiles have their mjai names, and lists of players go by seat.

/** @import { Candidate } from "page/types.js" */

/** @typedef {{seat: number, names: string[]}} Seating Who plays, and from whose seat they are seen. */

/** The sides of the table, anticlockwise from our own. */
export const SIDES = ["self", "right", "across", "left"];

/** The sides that are taken, in turn order. Among three, nobody is across. @param {number} players */
export const sidesAmong = (players) => (players === 3 ? [0, 1, 3] : [0, 1, 2, 3]);

/** From left to right. @param {number} players */
export const opponentSides = (players) => sidesAmong(players).slice(1).toReversed();

/** @type {(seating: Seating, side: number) => number} */
export const seatAt = ({ seat, names }, side) =>
  (seat + sidesAmong(names.length).indexOf(side)) % names.length;

/** @type {(seat: number, from: number, players: number) => number} */
export const sideFrom = (seat, from, players) =>
  sidesAmong(players)[(seat + players - from) % players];

/** @type {(seating: Seating, seat: number) => number} */
export const sideOf = (seating, seat) => sideFrom(seat, seating.seat, seating.names.length);

/** A deal-in chance below this would show as zero. */
export const LEAST_DANGER = 0.0005;

/** @param {Candidate} candidate */
export const totalDanger = (candidate) => (candidate.danger ?? []).reduce((a, b) => a + b, 0);

/**
 * How strongly to shade a deal-in chance, from 0 to 1.
 * @param {number} danger
 */
export const heatOf = (danger) => Math.min(1, danger / 0.15);

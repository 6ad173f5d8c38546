// Seats and sides. Tiles have their mjai names, and lists of four go by seat.

/** @import { Candidate } from "page/types.js" */

/** @typedef {{seat: number, names: string[]}} Seating Who plays, and from whose seat they are seen. */

/** Where each seat sits, by how many turns after our own it plays. */
export const SIDES = ["self", "right", "across", "left"];

/** @type {(seating: Seating, side: number) => number} */
export const seatAt = (seating, side) => (seating.seat + side) % 4;

/** @type {(seating: Seating, seat: number) => number} */
export const sideOf = (seating, seat) => (seat + 4 - seating.seat) % 4;

/** @param {Candidate} candidate */
export const totalDanger = (candidate) => (candidate.danger ?? []).reduce((a, b) => a + b, 0);

/**
 * How strongly to shade a deal-in chance, from 0 to 1.
 * @param {number} danger
 */
export const heatOf = (danger) => Math.min(1, danger / 0.15);

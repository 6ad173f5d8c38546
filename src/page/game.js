// A game as game.rs and step.rs write it. Tiles have their mjai names, and lists of four go by seat.

/**
 * @typedef {{tile: string, tsumogiri?: boolean, riichi?: boolean, called?: boolean}} Discard
 * @typedef {{kind: string, tiles: string[], from: number | null}} Meld The called tile is first.
 *
 * @typedef {object} Player
 * @property {string} wind
 * @property {number} score
 * @property {boolean} riichi
 * @property {string[] | null} hand The concealed tiles but the drawn one, if the log shows them.
 * @property {string | null} drawn
 * @property {string[]} [waits] Of a hand that is shown.
 * @property {Discard[]} river
 * @property {Meld[]} melds
 *
 * @typedef {object} Scene
 * @property {number} counters
 * @property {Player[]} players
 * @property {string[]} indicators
 * @property {string[]} dora
 * @property {number} sticks
 * @property {number} wall
 * @property {{seat: number, tile: string, discarded: boolean} | null} offer
 *
 * @typedef {object} Candidate As in a transcript.
 * @property {string} move Its name, by which it is chosen.
 * @property {string} action
 * @property {boolean} [dama]
 * @property {string[]} [tiles]
 * @property {string} [discard]
 * @property {number} [cost]
 * @property {number} [shanten]
 * @property {string[]} [useful]
 * @property {number} [useful_count]
 * @property {number} [tenpai]
 * @property {number} [win]
 * @property {number} [mean_win]
 * @property {number} [points]
 * @property {number[]} [danger]
 * @property {boolean} [folding]
 * @property {boolean} [narrowed]
 * @property {boolean} [furiten]
 * @property {boolean} [no_yaku]
 * @property {number[]} [places]
 * @property {Simulated} [simulated]
 *
 * @typedef {object} Simulated
 * @property {number} play_outs
 * @property {number} win
 * @property {number[]} win_ci95
 * @property {number} deal_in
 * @property {number[]} deal_in_ci95
 * @property {number} points
 * @property {number[] | null} ci95
 * @property {{mean: number, margin: number} | null} gap
 *
 * @typedef {Record<string, string | number | boolean | string[] | null>} Question
 *
 * @typedef {object} Decision
 * @property {Candidate[]} candidates Best first.
 * @property {boolean} byPlacement Whether costs are in placement points.
 * @property {number | null} played An index into the candidates.
 * @property {string | null} grade
 * @property {string | null} label The grade and the cost, in words.
 * @property {number | null} severity The cost as a share of a blunder's.
 * @property {boolean} mistake
 * @property {string | null} reason
 * @property {string | null} remark What the player said of its own move.
 * @property {Question | null} question
 * @property {string | null} command
 *
 * @typedef {object} Win
 * @property {number} seat
 * @property {string} title
 * @property {string | null} tile
 * @property {string[]} ura
 * @property {string | null} value
 * @property {[string, number][]} yaku Each with its han.
 *
 * @typedef {object} Ending
 * @property {Win[]} wins
 * @property {string[]} notes
 * @property {number[]} shown The seats that show their tiles.
 * @property {number[]} before
 * @property {number[]} after
 *
 * @typedef {object} Step A deal, a decision, or the end of a hand.
 * @property {string} id
 * @property {number} hand
 * @property {string} title
 * @property {string} round
 * @property {Scene} scene
 * @property {string[]} news The riichi and calls since the step before.
 * @property {Decision | null} decision
 * @property {Ending | null} ending
 *
 * @typedef {{seat: number, names: string[]}} Seating Who plays, and from whose seat they are seen.
 *
 * @typedef {object} Game
 * @property {number} seat
 * @property {string[]} names
 * @property {string} policy
 * @property {[string, string][]} totals Each figure after its label.
 * @property {string[]} warnings
 * @property {{id: string, before: number[], after: number[]}[]} hands
 * @property {Step[]} steps
 * @property {string[]} worst The ids of the costliest steps.
 * @property {[number, number][]} standings Seats and their scores, first place first.
 */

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

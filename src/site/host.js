// What the core imports: its files, and its ways to tell of something in the middle of a request.

import { Database } from "./database.js";

/** @import { Job, Message } from "./messages.js" */

/** Sites under other paths of one host keep their own games. */
export const database = new Database(`oshihiki ${new URL("../..", import.meta.url).pathname}`);

/** Of the request in hand. @type {Pick<Job, "obstacle" | "weights"> & {links: string[]}} */
export const current = { links: [] };

export class NeedsWeights extends Error {}

/** @type {(message: Message, transfer?: Transferable[]) => void} */
export const tell = (message, transfer = []) => postMessage(message, transfer);

export const fileNames = () => [...database.files.keys()];

/** @param {string} name */
export const fileSize = (name) => database.files.get(name)?.size ?? 0;

/** @param {string} name */
export const readFile = (name) => database.files.get(name)?.gzip;

/** @type {(name: string, gzip: Uint8Array | undefined, size: number) => string | undefined} */
export function changeFile(name, gzip, size) {
  if (!current.obstacle) database.change(name, gzip, size);
  return current.obstacle;
}

export function sanmaWeights() {
  if (!current.weights) throw new NeedsWeights();
  return new Uint8Array(current.weights);
}

/** @param {Uint8Array} line */
export const noteProgress = (line) => tell({ type: "progress", line });

/** @param {string} link */
export const noteLink = (link) => current.links.push(link);

/** @param {string} message */
export const notePanic = (message) => console.error(message);

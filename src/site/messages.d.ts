// What the page and its workers say to each other.

export interface Job {
  method: string;
  /** A path with its query. */
  target: string;
  body: Blob;
  /** Why nothing can be written, once that is known. */
  obstacle?: string;
  /** The three-player set, once it has been fetched. */
  weights?: ArrayBuffer;
}

export type Trouble = "full" | "later" | "refused";

/** After `needs-weights` or `failed`, the worker is of no more use. */
export type Outcome =
  | { type: "reply"; status: number; body: Uint8Array; links: string[]; hasStored: boolean }
  | { type: "unreadable" | "unwritable"; trouble: Trouble }
  | { type: "needs-weights" | "failed" | "not-loaded" };

export type Message = Outcome | { type: "progress"; line: Uint8Array };

declare global {
  /** What `build/site` tells the service worker. */
  const SITE: { release: string; files: string[]; weights: string; integrity: string };
}

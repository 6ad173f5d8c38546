// Making a review page with the debug build, and starting Chromium.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const GAME = join(ROOT, "fixtures/review.mjson");

/**
 * Writes the page for seat 0 of `log`, and returns the same review's lines of JSON.
 * @param {string} log
 * @param {string} page
 * @returns {any[]}
 */
export function review(log, page) {
  const program = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/oshihiki");
  const args = ["review", log, "--seat", "0", "--html", page, "--json"];
  const output = execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 26 });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Starts the browser that CHROMIUM names, or else the `chromium` on the path. */
export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("install chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath });
}

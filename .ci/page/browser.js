// Running the debug build or the static site, and starting the browsers.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { host } from "./host.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const GAME = join(ROOT, "fixtures/review.mjson");
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const PROGRAM =
  process.env.OSHIHIKI ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/oshihiki");
/**
 * A folder that `build/site` wrote, to test in place of the native app. There the games are in the
 * browser, so each context starts with none, and only a page can ask a route: see `askApp`.
 */
export const SITE = process.env.OSHIHIKI_SITE;
/** The options of a test that needs the server's token, folder or HTTP. */
export const NATIVE_ONLY = { skip: Boolean(SITE) };

/** The lines of JSON that the program prints. @param {string[]} args @returns {any[]} */
export function json(...args) {
  const output = execFileSync(PROGRAM, [...args, "--json"], {
    encoding: "utf8",
    maxBuffer: 1 << 26,
    stdio: "pipe",
  });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Starts the form of the app that is under test. @param {string} folder For a server's data. */
export const serve = (folder) => (SITE ? host(SITE) : serveNative(folder));

/** Starts the native app on a free port, with its data in `folder`. @param {string} folder */
export async function serveNative(folder) {
  const server = spawn(PROGRAM, ["web", "--port", "0", "--no-open", "--json", "--data", folder], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(server.stdout, "data");
  const { origin, search } = new URL(JSON.parse(line).url);
  return {
    origin,
    /** The address of a screen, with the token. @param {string} screen */
    at: (screen) => `${origin}/${search}#/${screen}`,
    search,
    stop: () => server.kill(),
  };
}

/**
 * Asks a route as the screens do, from an open page of either form, in Playwright or Puppeteer.
 * @param {{evaluate: (script: string) => Promise<any>}} page
 * @param {string} path Such as `api/games`.
 * @param {{method?: string, json?: unknown, body?: string | Buffer, query?: Record<string, string>}} asking
 */
export const askApp = (page, path, { body, ...asking } = {}) =>
  page.evaluate(`(async () => {
    const entry = document.querySelector("script[src]").src;
    await import(entry);
    const { ask } = await import(new URL("../app/api.js", entry));
    const [path, asking, base64] = ${JSON.stringify([path, asking, body && Buffer.from(body).toString("base64")])};
    if (base64 === null) return ask(path, asking);
    const body = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    return ask(path, { method: "POST", body, ...asking });
  })()`);

/** What on the page breaks WCAG AA, as far as axe can tell. @param {import("playwright-core").Page} page */
export async function barriers(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ runOnly: ["wcag2a", "wcag2aa"] })');
  return violations.map(
    (/** @type {import("axe-core").Result} */ it) =>
      `${it.id}: ${it.nodes[0].html} ${it.nodes[0].failureSummary}`,
  );
}

/** @param {string} name */
export const onPath = (name) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((dir) => join(dir, name))
    .find((path) => existsSync(path));

/**
 * Writes the page for seat 0 of `log`, and returns the same review's lines of JSON.
 * @param {string} log
 * @param {string} page
 */
export const review = (log, page) => json("review", log, "--seat", "0", "--html", page);

/** Starts the browser that CHROMIUM names, or else the `chromium` on the path. */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  if (!executablePath) throw new Error("install chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath });
}

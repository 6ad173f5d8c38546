// Times both forms of the app in one Chromium, from a user's act to the frame that shows its answer.
//   cargo build --release && build/site target/site
//   OSHIHIKI=target/release/oshihiki OSHIHIKI_SITE=target/site node .ci/page/bench.js

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { askApp, GAME, json, launch, SITE, serveNative } from "./browser.js";
import { host } from "./host.js";

/** @import { Page } from "playwright-core" */

const REVIEWS = 10;
const folder = mkdtempSync(join(tmpdir(), "oshihiki-"));
const browser = await launch();
const apps = { native: await serveNative(folder), ...(SITE && { site: await host(SITE) }) };

/** @type {{name: string, page: Page}[]} */
const forms = [];
for (const [name, app] of Object.entries(apps)) {
  const page = await browser.newPage({ locale: "en" });
  await page.addInitScript(`window.timed = async (act, isDone) => {
    const start = performance.now();
    act();
    do await new Promise(requestAnimationFrame); while (!isDone());
    return performance.now() - start;
  }`);
  await page.goto(app.at("discard?hand=3445679m2206p678s"));
  await page.waitForSelector("#reason");
  if (name === "site") await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  forms.push({ name, page });
}

/**
 * The forms take turns, so that a busy moment falls on both.
 * @type {<T>(title: string, cases: T[], time: (page: Page, item: T) => Promise<number>) => Promise<void>}
 */
async function compare(title, cases, time) {
  const times = forms.map(() => /** @type {number[]} */ ([]));
  for (const item of cases) {
    for (const [at, { page }] of forms.entries()) times[at].push(await time(page, item));
  }
  const within = (/** @type {number} */ form, /** @type {number} */ share) =>
    times[form].toSorted((a, b) => a - b)[Math.ceil(share * cases.length) - 1];
  for (const [at, { name }] of forms.entries()) {
    const [median, most95, most] = [0.5, 0.95, 1].map((share) => within(at, share).toFixed(0));
    const ratio = at > 0 ? `; ${(within(at, 0.5) / within(0, 0.5)).toFixed(2)} times native` : "";
    console.log(
      `${title}, ${name}: median ${median} ms, 95% within ${most95} ms, most ${most} ms, of ${cases.length}${ratio}`,
    );
  }
}

console.log(`Chromium ${browser.version()}, ${availableParallelism()} cores`);
const hands = json("review", GAME, "--seat", "0")
  .map((it) => it.command?.split(" "))
  .filter((it) => it && !it.includes("--offer") && it[3] === "--indicator");
await compare("A change of tile", hands, (page, [, , hand]) => {
  const type = `() => { box.value = "${hand}"; box.dispatchEvent(new Event("input")); }`;
  const timed = `timed(${type}, () => document.querySelector("#reason") !== old)`;
  return page.evaluate(
    `{ const box = document.querySelector("#box-hand"), old = document.querySelector("#reason"); ${timed} }`,
  );
});

await compare("A review", [...Array(REVIEWS).keys()], async (page, copy) => {
  await page.evaluate('location.hash = "#/games"');
  await page.waitForSelector("#export");
  // Each is a new game, so that nothing remembered can answer.
  const body = readFileSync(GAME, "utf8").replace('"names":["', `$&${copy}`);
  const { games } = await askApp(page, "api/games", { body, query: { name: "game.mjson" } });
  const open = `() => (location.hash = "#/games/${games[0].id}/0")`;
  return page.evaluate(`timed(${open}, () => document.querySelector("#timeline"))`);
});

await browser.close();
for (const app of Object.values(apps)) app.stop();
rmSync(folder, { recursive: true });

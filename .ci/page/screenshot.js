// Remakes the pictures of the app in docs/images.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GAME, json, launch, PHONE, ROOT, serve } from "./browser.js";

const DESKTOP = { viewport: { width: 1360, height: 900 }, locale: "en" };
const POSITION = "hand=23467m3478p2255s7z&dora=2s&river=across=9m1z4p2s6z7m*";

const folder = mkdtempSync(join(tmpdir(), "oshihiki-"));
const [app, browser] = await Promise.all([serve(folder), launch()]);
const picture = (/** @type {string} */ name) => ({ path: join(ROOT, `docs/images/${name}.png`) });

// The costliest mistake made with a tile that could deal in.
const lines = json("review", GAME, "--seat", "0");
/** @type {string[]} */
const worst = lines.at(-1).worst;
const isRisky = (/** @type {string} */ at) =>
  Math.max(...(lines.find((line) => line.at === at).played.danger ?? [])) > 0.04;

const desktop = await browser.newPage(DESKTOP);
await desktop.goto(app.at(`discard?${POSITION}`));
await desktop.waitForSelector("#by-turn");
await desktop.screenshot(picture("discard"));

await desktop.goto(`${app.origin}/#/games`);
await desktop.setInputFiles("#files", GAME);
await desktop.click("#close");
await desktop.click("#games a.seat");
await desktop.waitForSelector("#timeline");
const game = desktop.url().match(/.*#\/games\/[^/]+/)?.[0];
await desktop.goto(`${game}/0/${worst.find(isRisky) ?? worst[0]}`);
await desktop.reload();
await desktop.waitForSelector("#reason");
await desktop.screenshot(picture("review"));

const phone = await browser.newPage({
  ...PHONE,
  viewport: { width: 390, height: 830 },
  deviceScaleFactor: 1.5,
  locale: "ja",
  colorScheme: "dark",
});
await phone.goto(app.at(new URL(desktop.url()).hash.slice(2)));
await phone.waitForSelector("#reason");
await phone.$eval(".stage", (it) => it.scrollIntoView());
await phone.screenshot(picture("phone"));

app.stop();
await browser.close();
rmSync(folder, { recursive: true });

// Remakes docs/images/review.png: the costliest mistake made with a tile that could deal in.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { GAME, launch, ROOT, review } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "oshihiki-"));
const file = join(folder, "review.html");
const lines = review(GAME, file);
/** @type {string[]} */
const worst = lines.at(-1).worst;
const isRisky = (/** @type {string} */ at) =>
  Math.max(...(lines.find((line) => line.at === at).played.danger ?? [])) > 0.04;

const browser = await launch();
const viewport = { width: 1360, height: 900 };
const page = await browser.newPage({ viewport, deviceScaleFactor: 1.25 });
await page.goto(`${pathToFileURL(file)}#${worst.find(isRisky) ?? worst[0]}`);
const height = await page.locator("main").evaluate((main) => main.getBoundingClientRect().bottom);
const clip = { x: 0, y: 0, width: viewport.width, height: height + 13 };
await page.screenshot({ path: join(ROOT, "docs/images/review.png"), clip });
await browser.close();
rmSync(folder, { recursive: true });

// The review page in headless Chromium, checked against the same review as JSON.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { GAME, launch, review } from "./browser.js";

/** @import { Page } from "playwright-core" */

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const folder = mkdtempSync(join(tmpdir(), "oshihiki-"));
const decisions = review(GAME, join(folder, "game.html"));
const summary = decisions.pop();
const browser = await launch();

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs `body` on a page, which must raise no error and ask for nothing but itself.
 * @param {{file?: string, at?: string, device?: object}} where
 * @param {(page: Page) => Promise<void>} body
 */
async function visit({ file = "game.html", at = "", device = {} }, body) {
  const page = await browser.newPage(device);
  const url = pathToFileURL(join(folder, file)).href;
  /** @type {string[]} */
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || troubles.push(request.url()));
  await page.goto(`${url}#${at}`);
  await body(page);
  await page.close();
  assert.deepEqual(troubles, []);
}

/**
 * Writes the page for a copy of the game with each message changed.
 * @param {string} file
 * @param {(message: any) => object} change
 */
function reviewChanged(file, change) {
  const lines = readFileSync(GAME, "utf8").trim().split("\n");
  const log = join(folder, "changed.mjson");
  writeFileSync(log, lines.map((line) => JSON.stringify(change(JSON.parse(line)))).join("\n"));
  review(log, join(folder, file));
}

/** @param {Page} page */
const place = (page) => page.evaluate(() => location.hash.slice(1));

/**
 * Presses → through the whole game, and reports on each step.
 * @param {Page} page
 */
const walk = (page) =>
  page.evaluate(() => {
    const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
    const steps = [];
    for (let more = true; more; ) {
      const details = all("#details")[0];
      steps.push({
        at: all("#verdict h2 a")[0].getAttribute("href")?.slice(1) ?? "",
        reason: all("#reason")[0]?.textContent ?? null,
        rows: all("#details tbody tr").length,
        text: all("main")[0].textContent ?? "",
        undrawn: all("main use").filter((use) => !all(use.getAttribute("href") ?? "")[0]).length,
        overflows: document.body.scrollWidth > 360 || details.scrollWidth > details.clientWidth,
      });
      more = all("#next:enabled").length > 0;
      document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    }
    return steps;
  });

test("every decision is drawn as the review gives it, and fits a phone", () =>
  visit({ device: PHONE }, async (page) => {
    const steps = await walk(page);
    assert.deepEqual(
      steps.filter(({ at }) => !at.endsWith(":end")).map((it) => [it.at, it.reason, it.rows || 1]),
      decisions.map((it) => [it.at, it.reason, it.candidates.length]),
    );
    for (const { at, text, undrawn, overflows } of steps) {
      assert.doesNotMatch(text, /undefined|null|NaN|false/, at);
      assert.deepEqual({ at, undrawn, overflows }, { at, undrawn: 0, overflows: false });
    }
    await page.tap("#previous");
    assert.equal(await place(page), steps.at(-2)?.at);
  }));

test("keys step, and jump between mistakes and hands", () =>
  visit({}, async (page) => {
    const later = decisions.slice(1);
    const mistakes = later.filter((it) => ["slip", "mistake", "blunder"].includes(it.grade));
    const secondHand = decisions.find((it) => !it.at.startsWith("E1:"));
    for (const [key, expected] of [
      ["ArrowRight", decisions[1]],
      ["ArrowLeft", decisions[0]],
      ["]", secondHand],
      ["[", decisions[0]],
      ["n", mistakes[0]],
      ["n", mistakes[1]],
      ["p", mistakes[0]],
    ]) {
      await page.keyboard.press(key);
      assert.equal(await place(page), expected.at, key);
    }
  }));

test("a link opens its decision", () =>
  visit({ at: summary.worst[1] }, async (page) => {
    const reasonAt = (/** @type {string} */ at) => decisions.find((it) => it.at === at).reason;
    assert.equal(await page.textContent("#reason"), reasonAt(summary.worst[1]));
    await page.click("#worst a");
    await page.waitForSelector(`#verdict a[href="#${summary.worst[0]}"]`);
    assert.equal(await page.textContent("#reason"), reasonAt(summary.worst[0]));
  }));

test("the hand is shaded by danger", () => {
  /** @param {{danger?: number[]}} candidate */
  const total = ({ danger = [] }) => danger.reduce((a, b) => a + b, 0);
  const { at, played } = decisions.find(
    (it) => it.played?.action === "discard" && it.grade !== "forced" && total(it.played) > 0.05,
  );
  return visit({ at }, async (page) => {
    const risk = page.locator(`#own-hand [data-tile="${played.discard}"] .risk`).first();
    assert.equal(await risk.textContent(), `${Math.round(total(played) * 100)}%`);
    assert.ok(await risk.isVisible());
    await page.keyboard.press("d");
    assert.ok(await risk.isHidden());
  });
});

test("the other hands stay face down until revealed", () =>
  visit({}, async (page) => {
    const backs = page.locator('[data-seat] [data-tile="back"]');
    assert.equal(await backs.count(), 39);
    await page.keyboard.press("h");
    assert.equal(await backs.count(), 0);
  }));

test("a log that hides the other hands has nothing to reveal", () => {
  reviewChanged("masked.html", (message) => {
    if (message.type === "tsumo" && message.actor !== 0) return { ...message, pai: "?" };
    if (message.type !== "start_kyoku") return message;
    return { ...message, tehais: message.tehais.fill(Array(13).fill("?"), 1) };
  });
  return visit({ file: "masked.html" }, async (page) => {
    assert.ok(await page.isDisabled("#reveal"));
    assert.equal(await page.locator('[data-seat] [data-tile="back"]').count(), 39);
  });
});

test("the chart has each player's score before and after every hand", () =>
  visit({}, async (page) => {
    const hands = readFileSync(GAME, "utf8").split("start_kyoku").length - 1;
    assert.equal(await page.locator("#scores polyline").count(), 4);
    assert.equal(await page.locator("#scores circle").count(), 4 * (hands + 1));
  }));

test("names stay text", () => {
  const names = [
    "</title><img src=x>",
    "</script><img src=x>",
    "<!--<script>",
    `"'&amp;`.repeat(9),
  ];
  reviewChanged("names.html", (it) => (it.type === "start_game" ? { ...it, names } : it));
  return visit({ file: "names.html", at: "E1:end", device: PHONE }, async (page) => {
    assert.equal(await page.textContent("h1"), names[0]);
    assert.deepEqual(await page.locator("#details .name").allTextContents(), names);
    assert.equal(await page.locator("img").count(), 0);
    assert.ok(await page.evaluate(() => document.body.scrollWidth <= 360));
  });
});

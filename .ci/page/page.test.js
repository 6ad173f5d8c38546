// The review page in headless Chromium, checked against the same review as JSON.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { barriers, GAME, json, launch, PHONE, ROOT, review } from "./browser.js";

/** @import { Page } from "playwright-core" */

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
  visit({ at: "E1:deal", device: PHONE }, async (page) => {
    const steps = await walk(page);
    assert.deepEqual(
      steps
        .filter(({ at }) => !/:(end|deal)$/.test(at))
        .map((it) => [it.at, it.reason, it.rows || 1]),
      decisions.map((it) => [it.at, it.reason, it.candidates.length]),
    );
    for (const { at, text, undrawn, overflows } of steps) {
      assert.doesNotMatch(text, /undefined|null|NaN|false|\{\$/, at);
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

test("a slight chance is not shown as none", () => {
  /** @param {{win?: number}} candidate */
  const isSlight = ({ win = 0 }) => win > 0 && win < 0.0005;
  const { at, candidates } = decisions.find((it) => it.candidates.some(isSlight));
  return visit({ at }, async (page) => {
    const rows = await page.locator("#details tbody tr").allTextContents();
    assert.deepEqual(
      rows.map((text) => text.includes("<0.1%")),
      candidates.map(isSlight),
    );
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

test("Back returns to the list of mistakes, and to where a jump began", () =>
  visit({ device: { viewport: { width: 1280, height: 720 } } }, async (page) => {
    await page.locator("#worst a").last().scrollIntoViewIfNeeded();
    const list = await page.evaluate(() => scrollY);
    await page.locator("#worst a").last().click();
    assert.ok((await page.evaluate(() => scrollY)) < list - 200);
    await page.goBack();
    await page.waitForFunction((list) => Math.abs(scrollY - list) < 2, list);
    await page.keyboard.press("n");
    await page.goBack();
    await page.waitForSelector(`#verdict a[href="#${decisions[0].at}"]`);
  }));

test("every riichi and call of an opponent is announced once", () =>
  visit({ at: "E1:deal" }, async (page) => {
    const messages = readFileSync(GAME, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const declared = messages.filter(
      (it) => it.actor > 0 && /^(reach|chi|pon|\w+kan)$/.test(it.type),
    );
    const told = await page.evaluate(() => {
      let count = 0;
      for (let more = true; more; ) {
        count += document.querySelectorAll(".news li").length;
        more = document.querySelector("#next:enabled") !== null;
        document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      }
      return count;
    });
    assert.equal(told, declared.length);
  }));

test("a log that stops early says so, and gives no place", () => {
  const log = join(folder, "cut.mjson");
  writeFileSync(log, readFileSync(GAME, "utf8").split("\n").slice(0, 400).join("\n"));
  review(log, join(folder, "cut.html"));
  return visit({ file: "cut.html" }, async (page) => {
    assert.match(await page.locator(".warning").first().innerText(), /stops before the end/);
    assert.doesNotMatch(await page.innerText(".totals"), /place/);
  });
});

test("an address that does not exist is named", () =>
  visit({ at: "E1:99" }, async (page) => {
    assert.match(await page.innerText("#lost"), /no E1:99/);
    await page.keyboard.press("ArrowRight");
    assert.ok(await page.isHidden("#lost"));
  }));

test("revealed hands name their waits, and a winning draw is not shaded", () =>
  visit({ at: "S3.1:14" }, async (page) => {
    await page.keyboard.press("h");
    assert.ok((await page.locator(".waits .tile").count()) > 0);
    await page.evaluate(() => location.assign("#E1.1:15"));
    await page.waitForSelector('#verdict a[href="#E1.1:15"]');
    assert.equal(await page.locator("#own-hand .risk").count(), 0);
  }));

test("no column is clipped on a laptop", () =>
  visit({ at: "S1:11a", device: { viewport: { width: 1280, height: 720 } } }, async (page) => {
    assert.ok(await page.$eval("#details", (it) => it.scrollWidth <= it.clientWidth));
    assert.ok((await page.locator("#own-hand .risk").count()) > 0);
  }));

test("the report of leaks has the figures of its JSON, and each case opens", () => {
  const [leaks] = json(
    "leaks",
    GAME,
    "--player",
    summary.name,
    "--html",
    join(folder, "leaks.html"),
    "--lang",
    "ja",
  );
  return visit({ file: "leaks.html", device: PHONE }, async (page) => {
    const costs = Object.values(leaks.kinds)
      .map((it) => it.cost / leaks.trend.length)
      .sort((a, b) => b - a);
    assert.deepEqual(
      (await page.locator("#kinds .kind > b").allTextContents()).map((it) => it.split(" ±")[0]),
      costs.map((it) => it.toFixed(2)),
    );
    assert.deepEqual(await barriers(page), []);
    await page.tap("#worst a");
    assert.equal(await page.textContent("#reason"), leaks.worst[0].reason);
    await page.goBack();
    const [largest] = Object.entries(leaks.kinds).sort((a, b) => b[1].cost - a[1].cost)[0];
    await page.tap("#kinds summary");
    await page.tap("#kinds details[open] a");
    assert.equal(
      await page.textContent("#reason"),
      leaks.cases.find((/** @type {{kind: string}} */ it) => it.kind === largest).reason,
    );
  });
});

test("a game of three is drawn at a table for three, in a review and in leaks", async () => {
  const log = join(ROOT, "fixtures/sanma.mjson");
  const lines = review(log, join(folder, "three.html"));
  const { name } = lines.pop();
  await visit({ file: "three.html", at: "E1:deal", device: PHONE }, async (page) => {
    assert.equal(await page.locator("#table [data-seat]").count(), 3);
    assert.equal(await page.locator("#scores polyline").count(), 3);
    const steps = await walk(page);
    assert.deepEqual(
      steps.filter(({ at }) => !/:(end|deal)$/.test(at)).map((it) => [it.at, it.reason]),
      lines.map((it) => [it.at, it.reason]),
    );
    for (const { at, text, undrawn, overflows } of steps) {
      assert.doesNotMatch(text, /undefined|null|NaN|false|\{\$|across|4th/i, at);
      assert.deepEqual({ at, undrawn, overflows }, { at, undrawn: 0, overflows: false });
    }
    await page.evaluate(() => location.assign("#E1:end"));
    await page.waitForSelector('#verdict a[href="#E1:end"]');
    const firstHand = readFileSync(log, "utf8").split("start_kyoku")[1];
    assert.equal(
      await page.locator(".norths [data-tile]").count(),
      firstHand.match(/"(kita|nukidora)"/g)?.length,
    );
  });
  json("leaks", log, "--player", name, "--html", join(folder, "three-leaks.html"));
  await visit({ file: "three-leaks.html" }, async (page) => {
    assert.match(await page.innerText("header"), /Three players/);
    assert.doesNotMatch(await page.innerText("main"), /4th|NaN/);
  });
});

for (const colorScheme of ["light", "dark"]) {
  test(`a review meets WCAG AA in the ${colorScheme}`, () =>
    visit({ at: summary.worst[0], device: { colorScheme } }, async (page) =>
      assert.deepEqual(await barriers(page), []),
    ));
}

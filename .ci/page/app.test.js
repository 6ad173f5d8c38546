// Each job of the web app in headless Chromium, checked against the command line.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import {
  askApp,
  barriers,
  GAME,
  json,
  launch,
  NATIVE_ONLY,
  onPath,
  PHONE,
  serve,
} from "./browser.js";

/** @import { Page } from "playwright-core" */

const HAND = "3445679m2206p678s";
const folder = mkdtempSync(join(tmpdir(), "oshihiki-"));
const [app, browser] = await Promise.all([serve(folder), launch()]);
const decisions = json("review", GAME, "--seat", "0");
const summary = decisions.pop();

after(async () => {
  app.stop();
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs `body` on a page of the app, which must raise no error, ask no other site for anything, and
 * end with nothing too wide and nothing that breaks WCAG AA.
 * @param {string} address
 * @param {object} device
 * @param {(page: Page) => Promise<void>} body
 */
async function visit(address, device, body) {
  const page = await browser.newPage({ locale: "en", ...device });
  /** @type {string[]} */
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on(
    "request",
    (request) => request.url().startsWith(app.origin) || troubles.push(request.url()),
  );
  await page.goto(app.at(address));
  await body(page);
  assert.doesNotMatch(await page.innerText("body"), /undefined|null|NaN|\{\$/);
  assert.ok(
    (await page.evaluate(() => document.body.scrollWidth)) <= (page.viewportSize()?.width ?? 0),
  );
  troubles.push(...(await barriers(page)));
  await page.close();
  assert.deepEqual(troubles, []);
}

/** Waits for the reason that `discard` gives. @type {(page: Page, ...args: string[]) => Promise<unknown>} */
const answers = (page, ...args) =>
  page.waitForFunction(
    (reason) => document.querySelector("#reason")?.textContent === reason,
    json("discard", ...args)[0].reason,
  );

/** @type {(page: Page, names: string) => Promise<void>} */
async function clickTiles(page, names) {
  for (const name of names.split(" ")) await page.click(`.palette [data-tile="${name}"]`);
}

test("a hand is clicked in, walked on, undone and reloaded", () =>
  visit("discard", {}, async (page) => {
    await clickTiles(page, "3m 4m 4m 5m 6m 7m 9m 2p 2p 5pr 6p 6s 7s 8s");
    await answers(page, HAND);
    assert.equal(await page.inputValue("#box-hand"), HAND);
    await page.waitForSelector("#by-turn polyline");
    await page.click('#own-hand [data-tile="9m"]');
    await page.click('#draws [data-tile="4p"]');
    const next = ["344567m2206p678s4p", "--river", "self=9m", "--turn", "2"];
    await answers(page, ...next);
    await page.reload();
    await answers(page, ...next);
    await page.click("#undo");
    await page.waitForSelector("#draws");
    await page.goBack();
    await answers(page, HAND);
  }));

test("a table with a riichi and an offer is answered on a phone, in Japanese, and simulated", () =>
  visit("discard", { ...PHONE, colorScheme: "dark" }, async (page) => {
    await page.fill("#box-hand", "123m567p2399s177z");
    await page.tap("summary");
    await page.tap("#box-river-right");
    await clickTiles(page, "N 9p 4m");
    await page.tap(".box.active .tools button");
    await page.fill("#box-offer", "7z");
    await page.selectOption("#set-offerer", "across");
    const table = ["123m567p2399s177z", "--river", "right=4z9p4m*", "--offer", "across=7z"];
    await answers(page, ...table);
    await page.selectOption("#language", "ja");
    await answers(page, ...table, "--lang", "ja");
    await page.tap("#simulate");
    assert.match(await page.innerText("#simulation"), /。/);
  }));

test("an impossible position names its tile", () =>
  visit("discard?hand=11111m234567p123s", {}, async (page) =>
    assert.match(await page.innerText("#answer .warning"), /fifth copy of 1m/),
  ));

test("files are added, a bad one is named, and a decision opens as a position", () =>
  visit("games", {}, async (page) => {
    const file = (/** @type {string} */ name, /** @type {Buffer} */ buffer) => ({
      name,
      mimeType: "text/plain",
      buffer,
    });
    await page.setInputFiles("#files", [
      file("<img src=x>.txt", Buffer.from("hello")),
      file("game.mjson", readFileSync(GAME)),
    ]);
    assert.match(await page.innerText("#status .warning"), /^<img src=x>\.txt/);
    await page.click("#games a.seat");
    await page.check("#is-me");
    await page.waitForSelector("#is-me:enabled");
    await page.click("#worst a");
    const worst = decisions.find((it) => it.at === summary.worst[0]);
    await page.reload();
    assert.equal(await page.textContent("#reason"), worst.reason);
    await page.click("#play-out");
    assert.match(await page.innerText("#second-opinion", { timeout: 90_000 }), /1000 play-outs/);
    await page.click("#open-position");
    await page.waitForSelector("#simulate");
    await answers(page, ...worst.command.replaceAll('"', "").split(" ").slice(2));
    await page.goBack();
    await page.waitForSelector("#timeline");
    assert.equal(await page.textContent("#reason"), worst.reason);
  }));

test("a dropped game joins a player's leaks, and each case leads to its place", () =>
  visit("leaks", PHONE, async (page) => {
    const dataTransfer = await page.evaluateHandle(
      (log) => {
        const dropped = new DataTransfer();
        dropped.items.add(new File([log], "game.mjson"));
        return dropped;
      },
      readFileSync(GAME, "utf8"),
    );
    await page.dispatchEvent(".drop", "drop", { dataTransfer });
    await page.waitForSelector("#news");
    await page.locator("#players a", { hasText: summary.name }).first().tap();
    await page.tap("#worst a");
    assert.equal(
      await page.textContent("#reason"),
      json("leaks", GAME, "--player", summary.name)[0].worst[0].reason,
    );
    await page.goBack();
    await page.waitForSelector("#headlines");
  }));

test("practice hides the answer, keeps the score, and brings a miss back", () =>
  visit("discard", {}, async (page) => {
    const { games } = await askApp(page, "api/games", {
      body: readFileSync(GAME),
      query: { name: "a" },
    });
    await askApp(page, `app/games/${games[0].id}/me`, { method: "POST", query: { seat: "0" } });
    await page.goto(app.at("practice?source=own"));
    /** Makes the first move that there is, and returns the table and whether that was wrong. */
    const attempt = async () => {
      await page.waitForSelector("#next-problem", { state: "detached" });
      const moves = page.locator("#table [role=button], #moves [data-action=pass]");
      await moves.first().waitFor();
      assert.equal(await page.locator("#reason, .tag, .risk").count(), 0);
      const table = await page.innerHTML("#table");
      await moves.first().press("Enter");
      await page.waitForSelector("#reason");
      return { table, isWrong: (await page.innerText("#result")).startsWith("Not") };
    };
    const tries = [await attempt()];
    for (let count = 1; count < 8; count++) {
      await page.keyboard.press("Enter");
      tries.push(await attempt());
    }
    const miss = tries.findIndex((it) => it.isWrong);
    assert.ok(tries.slice(miss + 1).some((it) => it.table === tries[miss].table));
    await page.selectOption("#source", "fresh");
    await page.selectOption("#topic", "call");
    await page.reload();
    await page.waitForSelector("#moves [data-action]");
    const wrong = tries.filter((it) => it.isWrong).length;
    assert.deepEqual((await page.locator("#score dd").allTextContents()).slice(0, 2), [
      `${8 - wrong}`,
      `${wrong}`,
    ]);
  }));

test("a game is played by keyboard to its end, through a reload, and reviewed", () =>
  visit("play?seed=5", {}, async (page) => {
    await page.click("#new-east-4");
    await page.check("#hints");
    await page.waitForSelector("#reason");
    await page.uncheck("#hints");
    await page.waitForSelector("#reason", { state: "detached" });
    for (let moves = 0; !(await page.$("#review-game")); moves++) {
      if (moves === 10) await page.reload();
      await page.waitForSelector("main > :not([inert]) #table");
      const before = await page.$("#table");
      await page.keyboard.press("Enter");
      await before?.waitForElementState("hidden");
    }
    await page.click("#review-game");
    await page.waitForSelector("#timeline");
    assert.equal(await page.textContent("h1"), "You");
  }));

test("a bookmark goes on working, and a stranger is told what to open", NATIVE_ONLY, () =>
  visit("games", {}, async (page) => {
    await page.waitForSelector("#games a.seat");
    assert.equal(page.url(), `${app.origin}/#/games`);
    const [cookie] = await page.context().cookies();
    assert.ok(cookie.expires > Date.now() / 1000 + 300 * 24 * 3600);
    await page.context().clearCookies();
    await page.reload();
    assert.match(await page.innerText("main .warning"), /with its token/);
  }),
);

test("a damaged game is named, and an export repairs it", NATIVE_ONLY, () =>
  visit("games", PHONE, async (page) => {
    const download = page.waitForEvent("download");
    await page.tap("#export");
    const buffer = readFileSync(await (await download).path());
    const id = (await page.getAttribute("#games a.seat", "href"))?.split("/")[2];
    writeFileSync(join(folder, `games/${id}.mjson`), "");
    await page.reload();
    assert.match(await page.innerText("#games .warning"), /is damaged: it is empty/);
    await page.setInputFiles("#files", { name: "all.zip", mimeType: "application/zip", buffer });
    await page.waitForSelector("#games .warning", { state: "detached" });
    assert.match(
      await page.innerText("#status"),
      /1 game was replaced by a better copy.*practice is restored/,
    );
  }),
);

test("Firefox answers a position and draws a review", async () => {
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
  });
  try {
    const page = await firefox.newPage();
    const reason = async () =>
      (await page.waitForSelector("#reason"))?.evaluate((it) => it.textContent);
    await page.goto(app.at(`discard?hand=${HAND}`));
    assert.equal(await reason(), json("discard", HAND)[0].reason);
    const { games } = await askApp(page, "api/games", {
      body: readFileSync(GAME),
      query: { name: "a" },
    });
    await page.goto(`${app.origin}/#/games/${games[0].id}/0/${summary.worst[0]}`);
    await page.waitForSelector("#timeline");
    assert.equal(await reason(), decisions.find((it) => it.at === summary.worst[0]).reason);
  } finally {
    await firefox.close();
  }
});

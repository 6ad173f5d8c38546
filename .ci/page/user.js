// A user at the app, with a mouse or a finger, in Chromium and in Firefox. Playwright cannot drive
// a stock Firefox, so this is Puppeteer.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { askApp, onPath, SITE, serve } from "./browser.js";

export const LAPTOP = { width: 1280, height: 800, hasTouch: false };
export const UPRIGHT = { width: 390, height: 844, hasTouch: true };
export const SIDEWAYS = { width: 844, height: 390, hasTouch: true };
/** The milliseconds to wait for anything, on a busy machine. */
const PATIENCE = Number(process.env.OSHIHIKI_PATIENCE ?? 60_000);
/** A little longer than the app takes two taps to be one. */
const DOUBLE_TAP = 550;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {(name: string, screen: typeof LAPTOP, body: (user: User) => Promise<unknown>, options?: {skip: boolean}) => void} Check */

/** Selectors match only what is shown. */
export class User {
  lastPress = { x: 0, y: 0, time: 0 };

  /**
   * @param {import("puppeteer-core").Page} page
   * @param {{at: (screen: string) => string}} app
   * @param {string} folder For the files that the user chooses.
   */
  constructor(page, app, folder) {
    this.page = page;
    this.app = app;
    this.folder = folder;
  }

  /** Loads the app anew. @param {string} screen */
  async open(screen) {
    await this.page.goto("about:blank");
    await this.page.goto(this.app.at(screen));
    await this.see("main > *");
  }

  async reload() {
    await this.page.reload();
    await this.see("main > *");
  }

  back = () => this.page.evaluate("history.back()");
  address = async () => decodeURIComponent(String(await this.page.evaluate("location.hash")));

  /** @type {(path: string, asking?: Parameters<typeof askApp>[2]) => Promise<any>} */
  ask = (path, asking) => askApp(this.page, path, asking);

  /** @type {(selector: string) => Promise<(Box & {text: string})[]>} */
  all = (selector) =>
    this.page.evaluate(
      (selector) =>
        [...document.querySelectorAll(selector)].flatMap((it) => {
          const { x, y, width, height } = it.getBoundingClientRect();
          const isField = it instanceof HTMLInputElement || it instanceof HTMLSelectElement;
          const text = isField ? it.value : (it.textContent ?? "");
          return width > 0 && !it.closest("[inert]") ? [{ x, y, width, height, text }] : [];
        }),
      selector,
    );

  texts = async (/** @type {string} */ selector) => (await this.all(selector)).map((it) => it.text);

  /** Waits until `check` does not throw. @type {<T>(check: () => Promise<T>) => Promise<T>} */
  async until(check) {
    for (const end = Date.now() + PATIENCE; ; await sleep(40)) {
      try {
        return await check();
      } catch (error) {
        if (Date.now() > end) throw error;
      }
    }
  }

  /** Waits for an element, perhaps with some text. @type {(selector: string, text?: RegExp | string) => Promise<Box & {text: string}>} */
  see = (selector, text = /^/) =>
    this.until(async () => {
      const all = await this.all(selector);
      const found = all.find((it) =>
        text instanceof RegExp ? text.test(it.text) : it.text === text,
      );
      assert.ok(
        found,
        `no ${selector} with ${text} among ${JSON.stringify(all.map((it) => it.text))}`,
      );
      return found;
    });

  /** Waits until there are so many. @type {(selector: string, count: number) => Promise<void>} */
  count = (selector, count) =>
    this.until(async () => assert.equal((await this.all(selector)).length, count, selector));

  /** Clicks or taps the first match, once it is on top. @param {string} selector */
  async press(selector, times = 1) {
    const { x, y } = await this.until(() =>
      this.page.evaluate((selector) => {
        const target = [...document.querySelectorAll(selector)].find(
          (it) => it.getBoundingClientRect().width > 0,
        );
        for (const isMoved of [false, true]) {
          if (isMoved) target?.scrollIntoView({ block: "center" });
          const box = target?.getBoundingClientRect() ?? new DOMRect();
          const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
          if (target?.contains(document.elementFromPoint(x, y))) return { x, y };
        }
        throw new Error(`${selector} cannot be reached`);
      }, selector),
    );
    const last = this.lastPress;
    if (Math.hypot(x - last.x, y - last.y) < 30) await sleep(last.time + DOUBLE_TAP - Date.now());
    await this.pressAt(x, y, times);
  }

  /** @type {(x: number, y: number, times?: number) => Promise<void>} */
  async pressAt(x, y, times = 1) {
    const { mouse, touchscreen } = this.page;
    if (!this.page.viewport()?.hasTouch) await mouse.click(x, y, { count: times });
    else for (let tap = 0; tap < times; tap++) await touchscreen.tap(x, y);
    this.lastPress = { x, y, time: Date.now() };
  }

  /** Sets a box or a list, as one edit. @type {(selector: string, value: string) => Promise<void>} */
  async set(selector, value) {
    await this.see(selector);
    await this.page.evaluate(
      (selector, value) => {
        const field = /** @type {HTMLInputElement} */ (document.querySelector(selector));
        field.value = value;
        field.dispatchEvent(new Event(field.matches("select") ? "change" : "input"));
      },
      selector,
      value,
    );
  }

  /** Chooses files to add. @param {Record<string, string | Buffer>} files */
  async choose(files) {
    for (const [name, bytes] of Object.entries(files))
      writeFileSync(join(this.folder, name), bytes);
    const picker = await this.page.waitForSelector("input#files");
    await picker?.uploadFile(...Object.keys(files).map((name) => join(this.folder, name)));
  }

  /** Adds a log behind the screen's back, and gives its first game's id. @type {(name: string, body: string) => Promise<string>} */
  add = async (name, body) =>
    (await this.ask("api/games", { method: "POST", body, query: { name } })).games[0]?.id;
}

/**
 * Runs the checks that `define` makes in each browser, on one app that starts empty. The page must
 * raise no error, and end no wider than its screen.
 * @param {(check: Check) => void} define
 */
export function inEachBrowser(define) {
  const paths = {
    chrome: process.env.CHROMIUM ?? onPath("chromium"),
    firefox: onPath("firefox-esr"),
  };
  for (const name of /** @type {const} */ (["chrome", "firefox"])) {
    // The screens are the same on the site, and site.test.js tries its shell in Firefox.
    describe(name, { skip: Boolean(SITE) && name === "firefox" }, () => {
      const folder = mkdtempSync(join(tmpdir(), "oshihiki-"));
      /** @type {[Awaited<ReturnType<typeof serve>>, import("puppeteer-core").Browser]} */
      let [app, browser] = /** @type {any} */ ([]);
      before(async () => {
        const args = name === "chrome" ? ["--no-sandbox", "--lang=en"] : [];
        browser = await puppeteer.launch({
          browser: name,
          executablePath: paths[name],
          args,
          timeout: 0,
        });
        app = await serve(join(folder, "data"));
      });
      after(async () => {
        await browser?.close();
        app?.stop();
        rmSync(folder, { recursive: true, force: true });
      });
      define((title, screen, body, options) =>
        test(title, { ...options }, async () => {
          const page = await browser.newPage();
          /** @type {unknown[]} */
          const errors = [];
          page.on("pageerror", (error) => errors.push(error));
          page.on("dialog", (dialog) => dialog.accept());
          try {
            await page.setViewport(screen);
            await body(new User(page, app, folder));
            assert.doesNotMatch(
              String(await page.evaluate("document.body.innerText")),
              /undefined|null|NaN|\{\$/,
            );
            assert.ok((await page.evaluate(() => document.body.scrollWidth)) <= screen.width);
            assert.deepEqual(errors, []);
          } finally {
            await page.evaluate("localStorage.clear()").catch(() => {});
            await page.close();
          }
        }));
    });
  }
}

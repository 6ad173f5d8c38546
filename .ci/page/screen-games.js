// The library of games, their reviews, and leaks.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GAME, ROOT } from "./browser.js";
import { LAPTOP, UPRIGHT } from "./user.js";

/** @import { User } from "./user.js" */

const fixture = (/** @type {string} */ name) => readFileSync(join(ROOT, "fixtures", name), "utf8");
const LOG = readFileSync(GAME, "utf8");
/** A name that gives a date. */
const DATED = "2030010121gm-00a9-0000-0123abcd.json";

/** A game in the phoenix room, or its first hands. @type {(names: string[], hands?: number) => string} */
export function rankedGame(name, hands) {
  const game = JSON.parse(fixture("half-game.json"));
  const part = hands && { log: game.log.slice(0, hands), sc: undefined };
  return JSON.stringify({
    ...game,
    name,
    rule: { ...game.rule, disp: "鳳南喰赤" },
    dan: Array(4).fill("七段"),
    ...part,
  });
}

/** Games that stop after their deal, each with players of its own. @type {(prefix: string, count: number) => string} */
function deals(prefix, count) {
  const [start, ...rest] = LOG.split("\n").slice(0, 4);
  const game = (/** @type {number} */ number) => {
    const names = [0, 1, 2, 3].map((seat) => `${prefix}${number}-${seat}`);
    return [JSON.stringify({ ...JSON.parse(start), names }), ...rest, ""].join("\n");
  };
  return Array.from({ length: count }, (_, number) => game(number)).join("");
}

/** @type {(user: User, name: string, log: string) => Promise<string>} */
async function stored(user, name, log) {
  await user.open("games");
  return user.add(name, log);
}

/** @param {import("./user.js").Check} check */
export function gamesChecks(check) {
  check(
    "a game shows its date, room, players and my place, and is found by them",
    UPRIGHT,
    async (user) => {
      await stored(user, DATED, rankedGame(["Aoi", "Ben", "Chie", "Dai"]));
      await user.add("short.mjlog", fixture("records/game.mjlog"));
      await user.add("deal", deals("a", 1));
      await user.reload();
      await user.set("#my-name", "Dai");
      await user.count("#games .chosen", 2);
      await user.reload();
      await user.set("#search", "2030 CHIE");
      await user.count("#games li", 1);
      const place = (await user.see("#games .chosen", /^Dai/)).text.match(/\d\w\w/)?.[0] ?? "";
      await user.see(
        "#games li",
        new RegExp(`^2030-01-01You: ${place}鳳南喰赤 · Four players.*Aoi.*Ben.*Chie.*Dai`),
      );
      await user.set("#search", "");
      await user.set("#filter-place", "any");
      await user.count("#games li", 2);
      await user.set("#filter-room", "鳳南喰赤");
      await user.set("#filter-place", place[0]);
      await user.reload();
      await user.see("#found", /^1 of 3 games/);
      await user.press("#me button");
      await user.see("#found", /^0 of 3 games/);
    },
  );

  check("a review names its game, switches player, and takes one as me", LAPTOP, async (user) => {
    const id = await stored(user, DATED, rankedGame(["Emi", "Fumi", "Gen", "Hana"], 2));
    await user.open(`games/${id}/0`);
    await user.see("#game-name", /^2030-01-01 · 鳳南喰赤/);
    await user.page.keyboard.press("]");
    const hand = (await user.address()).match(/\/([^/]+):/)?.[1];
    await user.set("#player", "2");
    await user.see("h1", "Gen");
    assert.equal(await user.address(), `#/games/${id}/2/${hand}`);
    await user.press("#is-me");
    await user.see("#is-me:enabled");
    await user.open("games?search=Gen");
    await user.see("#games .chosen", /^Gen/);
    await user.press("#me button");
    await user.count("#games .chosen", 0);
  });

  check("a review steps through everyone's moves", UPRIGHT, async (user) => {
    await user.open(`games/${await stored(user, "game", LOG)}/0/E1:m1`);
    await user.see("#moved", /discard/);
    await user.count("#every-move:checked", 1);
    const rivers = () => user.all('[data-seat] [data-tile]:not([data-tile="back"])');
    for (let discards = 2; discards <= 4; discards++) {
      await user.press("#next");
      await user.until(async () => assert.equal((await rivers()).length, discards));
    }
    await user.press("#every-move");
    await user.count("#moved", 0);
    assert.doesNotMatch(await user.address(), /:m/);
  });

  check("a decision opens as a position in a game that starts at 30,000", LAPTOP, async (user) => {
    const firstHand = LOG.slice(0, LOG.indexOf("\n", LOG.indexOf("dahai")));
    const log = firstHand.replaceAll("25000", "30000").replace('"names":["', '"names":["rich');
    await user.open(`games/${await stored(user, "rich", log)}/0`);
    await user.press("#open-position");
    await user.see("#set-scores", "30000,30000,30000,30000");
    await user.see("#answer #reason");
  });

  check("a laptop has room for the candidates", LAPTOP, async (user) => {
    await user.open(`games/${await stored(user, "game", LOG)}/0/S3.1:14`);
    const details = await user.see("#details");
    const rows = await user.all("#details tbody tr");
    assert.ok(rows.filter((it) => it.y + it.height <= details.y + details.height + 1).length >= 6);
    assert.ok(details.y + details.height <= LAPTOP.height);
    await user.see("#details th", "Mean win");
    assert.ok(await user.page.$eval("#details", (it) => it.scrollWidth <= it.clientWidth));
  });

  check(
    "an upload goes on behind another tab, with progress and a true count",
    LAPTOP,
    async (user) => {
      await stored(user, "known", deals("b", 2));
      await user.page.evaluate(`
      window.told = [];
      const status = document.querySelector("#status");
      new MutationObserver(() => {
        told.push(status.textContent);
        if (told.length === 1) document.querySelector("#tab-play").click();
      }).observe(status, { childList: true, subtree: true })`);
      await user.choose({ "many.mjson": deals("b", 20), "again.mjson": deals("b", 3) });
      await user.see("#news", "18 games were added. 2 games were here already.");
      assert.equal(await user.address(), "#/play");
      assert.match(
        String(await user.page.evaluate("told.join()")),
        /file 1 of 2; [1-9]\d* games? so far/,
      );
    },
  );

  check("a log is read in the encoding that is chosen", LAPTOP, async (user) => {
    const log = Buffer.from(deals("\x8e\x52", 1), "latin1");
    await user.open("games");
    await user.choose({ "old.mjson": log });
    await user.see("#status .warning", /^old\.mjson/);
    await user.set("#encoding", "Shift_JIS");
    await user.choose({ "old.mjson": log });
    await user.see("#news", "1 game was added.");
    await user.set("#search", "山");
    await user.count("#games li", 1);
    await user.see("#encoding", "");
  });

  check("a drop on another screen adds the game", LAPTOP, async (user) => {
    await user.open("discard");
    const isLeftToBrowser = await user.page.evaluate(
      (log) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([log], "dropped.mjson"));
        const drop = Object.assign(new Event("drop", { bubbles: true, cancelable: true }), {
          dataTransfer,
        });
        return document.querySelector(".editor")?.dispatchEvent(drop);
      },
      deals("c", 1),
    );
    assert.equal(isLeftToBrowser, false);
    await user.see("#news", "1 game was added.");
    await user.see(".editor");
  });

  check(
    "a review opens at its top, and Back returns to the place in the list",
    UPRIGHT,
    async (user) => {
      await stored(user, "many", deals("b", 20));
      await user.reload();
      const scroll = async () => Math.round(Number(await user.page.evaluate("scrollY")));
      await user.see("#games li");
      await user.page.$eval("#games li:nth-child(15)", (it) => it.scrollIntoView());
      const before = await scroll();
      await user.press("#games li:nth-child(15) a");
      await user.see("#timeline");
      await user.until(async () => assert.equal(await scroll(), 0));
      await user.back();
      await user.until(async () => assert.equal(await scroll(), before));
      assert.ok(before > 1000);
    },
  );

  check("leaks offers every player, and its largest has cases", LAPTOP, async (user) => {
    await stored(user, "many", deals("b", 20));
    await user.add(DATED, rankedGame(["Emi", "Fumi", "Gen", "Hana"], 2));
    await user.open("leaks?search=b");
    await user.see("#players a");
    assert.equal((await user.texts("#players a")).filter((it) => /^b\d/.test(it)).length, 80);
    await user.set("#search", "gen");
    await user.press("#players a");
    await user.press("#kinds summary");
    await user.press("#kinds details[open] a");
    await user.see("#reason");
    await user.see("h1", "Gen");
  });

  check("a game of three is listed, reviewed and counted apart", UPRIGHT, async (user) => {
    const [start, ...rest] = fixture("sanma.mjson").split("\n");
    const log = [
      JSON.stringify({ ...JSON.parse(start), names: ["Emi", "Ito", "Jun"] }),
      ...rest,
    ].join("\n");
    await stored(user, "three", log);
    await user.add(DATED, rankedGame(["Emi", "Fumi", "Gen", "Hana"], 2));
    await user.open("games?players=3");
    await user.count("#games li", 1);
    await user.count("#games .seat", 3);
    await user.press("#games a.seat");
    await user.count("#table [data-seat]", 3);
    await user.count("#standings li", 3);
    await user.count("#scores polyline", 3);
    await user.open("leaks?search=Emi");
    await user.see('[data-players="4"] a', "Emi1 game");
    await user.see('[data-players="3"] a', "Emi1 game");
    await user.press('[data-players="3"] a');
    await user.see("header", /Three players/);
    await user.see(".totals div", "game1");
    assert.doesNotMatch((await user.see("main")).text, /4th/);
  });
}

// The Play screen.

import assert from "node:assert/strict";
import { NATIVE_ONLY } from "./browser.js";
import { LAPTOP, SIDEWAYS, UPRIGHT } from "./user.js";

/** @import { PlayView } from "page/types.js" */
/** @import { User } from "./user.js" */

/** A seed whose one hand is drawn after a riichi. */
const STICK_LEFT = 27;
const TILE = ".baize [role=button]";

/** @type {(view: PlayView, action: string) => boolean} */
const offers = (view, action) => view.choices.some((it) => it.action === action);

/**
 * Opens a new game at the first moment that `isThere`, or at its end, having followed the hints.
 * @type {(user: User, start: object, isThere: (view: PlayView) => boolean) => Promise<PlayView>}
 */
async function playUntil(user, start, isThere) {
  const query = { hints: "true" };
  await user.open("discard");
  await leave(user);
  /** @type {PlayView} */
  let view = await user.ask("app/play", { json: { length: "east", seed: 1, ...start }, query });
  while (view.step && !isThere(view)) {
    const best = view.step.decision?.candidates[0].move ?? "";
    // A call's discard is chosen after it.
    const choice =
      view.choices.find((it) => it.move === best) ??
      view.choices.find((it) => best.startsWith(it.move));
    view = await user.ask("app/play/move", {
      json: { move: choice?.move, id: view.id, at: view.at },
      query,
    });
  }
  await user.open("play");
  return view;
}

/** @param {User} user */
async function leave(user) {
  const view = await user.ask("app/play");
  if (view) await user.ask("app/play", { method: "DELETE", query: { id: view.id } });
}

/** @type {(user: User) => Promise<number>} */
async function ownDiscards(user) {
  const { step, seat } = await user.ask("app/play");
  return step.scene.players[seat].river.length;
}

/** At our turn, in the middle of a hand. @type {(action: string) => (view: PlayView) => boolean} */
const atChoiceOf = (action) => (view) => view.endings.length === 0 && offers(view, action);

/** @param {import("./user.js").Check} check */
export function playChecks(check) {
  for (const [name, screen] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS }))
    check(
      `${name}, the tiles fit a finger and are in view with the table`,
      screen,
      async (user) => {
        await playUntil(user, {}, atChoiceOf("discard"));
        await user.count(TILE, 14);
        for (const { width } of await user.all(TILE)) assert.ok(width >= 40, `${width}`);
        for (const { y, height } of await user.all(`${TILE}, .felt, #moves`))
          assert.ok(y + height <= screen.height);
      },
    );

  check("a double tap throws one tile", UPRIGHT, async (user) => {
    await playUntil(user, {}, atChoiceOf("discard"));
    await user.see(TILE);
    // However slow the machine, the second tap comes as the next turn is drawn, and 200 ms later.
    await user.page.evaluate(`addEventListener("click", ({ screenX, screenY, timeStamp }) => {
      const watcher = new MutationObserver(() => {
        watcher.disconnect();
        const again = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 2, screenX, screenY });
        Object.defineProperty(again, "timeStamp", { value: timeStamp + 200 });
        document.querySelector("#rack [role=button], [data-action=pass]").dispatchEvent(again);
        document.body.dataset.asked = Boolean(document.querySelector("[inert]"));
      });
      watcher.observe(document.querySelector("main"), { childList: true, subtree: true });
    }, { once: true, capture: true })`);
    await user.press(TILE);
    await user.see("body[data-asked]");
    await user.count('body[data-asked="false"]', 1);
    assert.equal(await ownDiscards(user), 1);
  });

  check("a riichi can be cancelled", UPRIGHT, async (user) => {
    const { at } = await playUntil(user, { length: "half" }, atChoiceOf("riichi"));
    await user.press("[data-action=riichi]");
    await user.press("#cancel");
    await user.count(TILE, 14);
    assert.equal((await user.ask("app/play")).at, at);
    await user.press("[data-action=riichi]");
    await user.see("#cancel");
    await user.press(TILE);
    await user.see('[data-seat="1"] circle');
  });

  check("a win comes first with the focus, and its result is shown once", LAPTOP, async (user) => {
    await playUntil(
      user,
      { length: "half" },
      (view) => atChoiceOf("win")(view) && offers(view, "pass"),
    );
    await user.see("#moves :focus", "Win");
    const buttons = await user.texts("#moves button");
    assert.deepEqual([buttons[0], buttons.at(-1)], ["Win", "Pass"]);
    await user.page.keyboard.press("Enter");
    await user.see(".win > b", /^You: ron on .* from Bot \d$/);
    await user.reload();
    await user.press("#go-on");
    await user.see("#moves b", "Your move.");
    await user.reload();
    await user.see("#moves b", "Your move.");
  });

  check(
    "a move that another tab has overtaken leaves the table, and catches up",
    UPRIGHT,
    async (user) => {
      const { id, at, choices } = await playUntil(user, {}, atChoiceOf("discard"));
      await user.see(TILE);
      await user.ask("app/play/move", { json: { move: choices[0].move, id, at } });
      await user.press(TILE);
      await user.see("#trouble", /moved on/);
      await user.see("#table");
      await user.press("#retry");
      await user.see('[data-seat="1"] [data-tile]');
      assert.equal(await ownDiscards(user), 1);
    },
  );

  check(
    "a move that was lost on its way is sent again",
    UPRIGHT,
    async (user) => {
      await playUntil(user, {}, atChoiceOf("discard"));
      await user.see(TILE);
      await user.page.evaluate(`{
      const real = fetch;
      window.fetch = () => { window.fetch = real; return Promise.reject(new TypeError()); };
    }`);
      await user.press(TILE);
      await user.see("#trouble", /does not answer/);
      await user.press("#retry");
      await user.see('[data-seat="1"] [data-tile]');
      assert.equal(await ownDiscards(user), 1);
    },
    NATIVE_ONLY,
  );

  check("the last screen has the placings, with the stick that was left", LAPTOP, async (user) => {
    await playUntil(user, { length: "one", seed: STICK_LEFT }, () => false);
    await user.see("#standings li", /^1st.*in sticks left/);
    const scores = (await user.texts("#standings b")).map((it) => Number(it.replace(",", "")));
    assert.equal(
      scores.reduce((a, b) => a + b),
      100_000,
    );
    await user.set("#language", "ja");
    await user.see("#standings", /あなた/);
    assert.doesNotMatch((await user.see("main")).text, /you|bot/i);
  });

  check("a game of three has a button for north, and is resumed", UPRIGHT, async (user) => {
    await user.open("discard");
    await leave(user);
    await user.open("play");
    await user.press("#new-east-3");
    await user.count("#table [data-seat]", 3);
    await playUntil(user, { players: 3, seed: 2 }, atChoiceOf("north"));
    const norths = '[data-seat="2"] .norths [data-tile]';
    await user.see("[data-action=north]");
    const before = (await user.all(norths)).length;
    await user.press("[data-action=north]");
    await user.count(norths, before + 1);
    await user.reload();
    await user.count(norths, before + 1);
    assert.deepEqual((await user.texts("[data-seat] .quiet")).sort(), ["Bot 1", "Bot 2"]);
  });
}

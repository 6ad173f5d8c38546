// The Practice screen.

import assert from "node:assert/strict";
import { held } from "./screen-discard.js";
import { rankedGame } from "./screen-games.js";
import { LAPTOP, UPRIGHT } from "./user.js";

/** An export's practice is taken only if it has more answers than the app's. */
let right = 0;

/** @type {(user: import("./user.js").User, question: object) => Promise<void>} */
async function pose(user, question) {
  right += 100;
  const current = { topic: "call", question };
  const practice = {
    format: "oshihiki-web",
    version: 2,
    right,
    wrong: 0,
    streak: 0,
    current,
    misses: [],
    done: [],
  };
  await user.open("games");
  await user.add("practice.json", JSON.stringify(practice));
  await user.open("practice");
}

/** @param {import("./user.js").Check} check */
export function practiceChecks(check) {
  check("a chi and a pon lie face up, with the called tile on its side", LAPTOP, async (user) => {
    await pose(user, { hand: "3479p22s11z", meld: ["345m", "777z"], river: "across=9m7zc" });
    await user.count("#own-hand [data-tile]", 14);
    await user.count('#own-hand [data-tile="back"]', 0);
    const melds = (await user.all("#own-hand [data-tile]")).slice(8);
    assert.deepEqual(
      melds.map((it) => it.width > it.height),
      [false, true, false, true, false, false],
    );
  });

  check("a call is one button, and its discard is picked after it", UPRIGHT, async (user) => {
    await pose(user, { hand: "345567m2479p138s", offer: "left=5m" });
    await user.see("#moves [data-action]");
    assert.deepEqual(await user.texts("#moves [data-action]"), [
      "Chi",
      "Chi",
      "Chi",
      "Pon",
      "Pass",
    ]);
    await user.press("[data-action=chi]");
    await user.press("#cancel");
    await user.press("[data-action=pon]");
    await user.press(held("9p"));
    await user.see("#next-problem");
    await user.see(".choice", /^Played.*Pon→/);
  });

  check("it says that a tile alone is dama", UPRIGHT, async (user) => {
    await pose(user, { hand: "234567m34p2349s11z", turn: 7 });
    await user.see("#dama", /dama/);
    await user.press(held("9s"));
    await user.see(".choice", /^Played.*Dama/);
  });

  check("a look at another player leaves my mistakes mine", LAPTOP, async (user) => {
    await user.open("games");
    const id = await user.add("mine", rankedGame(["Kai", "Leo", "Mio", "Nao"], 2));
    await user.ask("app/me", { method: "POST", query: { name: "Mio" } });
    await user.open(`games/${id}/3`);
    await user.see("h1", "Nao");
    await user.open("practice?source=own");
    await user.press(".baize [role=button], [data-action=pass]");
    await user.press("#origin");
    await user.see("h1", "Mio");
  });

  check("a problem on norths is at a table for three", UPRIGHT, async (user) => {
    await user.open("practice?source=fresh-three&topic=north");
    await user.count("#table [data-seat]", 3);
    await user.press("[data-action=north]");
    await user.see(".choice", /^Played.*Set aside/);
  });
}

// The Discard screen.

import assert from "node:assert/strict";
import { json } from "./browser.js";
import { LAPTOP, SIDEWAYS, UPRIGHT } from "./user.js";

const THREATENED = "discard?hand=23467m3478p2255s7z&dora=2s&river=across=9m1z4p2s6z7m*";
const READY = "discard?hand=234567m34p2349s11z&wind=S&turn=7";

/** One of ours, on the table or in the rack. @param {string} name */
export const held = (name) => `.baize [role=button][data-tile="${name}"]`;

/** @param {import("./user.js").Check} check */
export function discardChecks(check) {
  check("a discard that passed a riichi is safe against it a turn later", LAPTOP, async (user) => {
    await user.open(THREATENED);
    await user.see('#own-hand [data-tile="5s"] .risk', /^[1-9]/);
    await user.press(held("5s"));
    await user.press("#draws button");
    // The other two may have changed their hands since.
    await user.see('#own-hand [data-tile="5s"] .risk', /^0\.[1-9]%$/);
    await user.see("thead tr + tr th:nth-last-child(2)", "Across");
    await user.see('tbody tr:has([aria-label="5s"]) td:nth-last-child(2)', "0");
  });

  check("a walk follows our riichi to its win", UPRIGHT, async (user) => {
    await user.open(READY);
    await user.press("#walk-riichi");
    await user.count("#rack [role=button]", 1);
    await user.press(held("9s"));
    await user.see("#draws");
    await user.press('.palette [data-tile="C"]');
    await user.see(held("C"));
    await user.count("#rack [role=button]", 1);
    await user.press(held("C"));
    await user.press('#draws [data-tile="2p"]');
    await user.see(".choice.agreed > .move", "Win");
    await user.count("#rack .tag", 0);
    assert.match(await user.address(), /river=self=\?{6}9s\*7z/);
  });

  check("who offers stays while the tile is changed", LAPTOP, async (user) => {
    await user.open("discard?hand=123m567p2399s177z&offer=right=9s");
    await user.set("#box-offer", "");
    await user.set("#box-offer", "7z");
    await user.see("#set-offerer", "right");
    const [{ reason }] = json("discard", "123m567p2399s177z", "--offer", "right=7z");
    await user.see("#reason", reason);
    await user.see(".heading .move", "Right discards");
  });

  check("undo leaves the palette on its box", UPRIGHT, async (user) => {
    await user.open(READY);
    await user.see("#reason");
    await user.press(".box.dora .label");
    const palette = await user.see(".palette");
    await user.press('.palette [data-tile="1p"]');
    await user.see(".box.dora .tiles button");
    assert.equal((await user.see(".palette")).y, palette.y);
    await user.press("#undo");
    await user.see("#box-dora", "");
    await user.press('.palette [data-tile="2p"]');
    await user.see("#box-dora", "2p");
  });

  check("a double click draws one tile", LAPTOP, async (user) => {
    for (const from of ["#draws", ".palette"]) {
      await user.open("discard?hand=344567m2206p678s");
      await user.press(`${from} [data-tile="4p"]`, 2);
      await user.see("#walk");
      assert.deepEqual(await user.texts("#box-hand"), ["344567m2206p678s4p"]);
    }
  });

  check(
    "a position, with an empty wall, outlasts a reload and another tab",
    LAPTOP,
    async (user) => {
      await user.open(`${READY}&scores=25000,25000,25000,25000`);
      await user.set("#set-wall", "0");
      await user.reload();
      await user.see("#set-wall", "0");
      await user.press("#tab-games");
      await user.see(".drop");
      await user.press("#tab-discard");
      await user.see("#set-wall", "0");
      await user.see("#box-hand", "234567m34p2349s11z");
    },
  );

  check("a screen that is being left leaves the new address alone", LAPTOP, async (user) => {
    // Chromium calls a window's listeners in the order of their adding, so this must precede the app.
    await user.page.evaluateOnNewDocument(() =>
      addEventListener("hashchange", (event) => {
        if (!event.isTrusted || !event.oldURL.endsWith("#/games")) return;
        event.stopImmediatePropagation();
        addEventListener("release", () => dispatchEvent(new HashChangeEvent("hashchange", event)));
        document.body.classList.add("held");
      }),
    );
    await user.open(READY);
    // The library is left as soon as it has asked for its games, and the news of that is held back.
    await user.page.evaluate(() => {
      const position = location.hash;
      addEventListener("hashchange", () => location.assign(position), { once: true });
      location.assign("#/games");
    });
    await user.see('.held #tab-games[aria-current="page"]');
    // By the answer to a later request, the library has had its own.
    await user.ask("api/games");
    await user.page.evaluate('dispatchEvent(new Event("release"))');
    await user.see('#tab-discard[aria-current="page"]');
    assert.equal(await user.address(), `#/${READY}`);
  });

  check("costs name their unit", LAPTOP, async (user) => {
    await user.open(READY);
    await user.see("th .unit", "points");
    await user.open(`${READY}&scores=25000,25000,25000,25000`);
    await user.see("th .unit", "pt");
  });

  check("a hand of 13 has no move", LAPTOP, async (user) => {
    await user.open("discard?hand=344567m2206p679s");
    assert.doesNotMatch((await user.see(".choices", /as it stands/)).text, /Best|Pass/);
  });

  check("every column can be reached on a phone, and none is all zeros", UPRIGHT, async (user) => {
    await user.open(THREATENED);
    await user.see("#details th", "Across");
    const headings = await user.all("#details th");
    await user.press(".swap");
    await user.see("#details th", "Shanten");
    headings.push(...(await user.all("#details th")));
    const within = headings.filter((it) => it.x + it.width <= UPRIGHT.width).map((it) => it.text);
    for (const name of ["Points", "Win", "Across", "Shanten", "Useful", "Tenpai", "Mean win"])
      assert.ok(within.includes(name), name);
    await user.open("discard?hand=3445679m2206p678s");
    await user.see("#details th", "Win");
    await user.count("#details th[colspan]", 0);
  });

  check("on its side a phone has the palette beside the form", SIDEWAYS, async (user) => {
    await user.open(THREATENED);
    await user.press("#box-river-left");
    const palette = await user.see(".palette");
    for (const field of await user.all(".editor :is(input, select)"))
      assert.ok(field.x + field.width <= palette.x);
    assert.ok(palette.y >= 0 && palette.y + palette.height <= SIDEWAYS.height);
  });

  check(
    "among three there is no 2m to 8m, chi or across, and a north is set aside",
    UPRIGHT,
    async (user) => {
      await user.open(THREATENED);
      await user.set("#set-rules", "tenhou-sanma");
      await user.see("#answer .warning", /three-player/);
      await user.count(".palette button", 29);
      await user.count(".box.across", 0);
      await user.count("#set-offerer [value=across], #set-wind [value=N]", 0);
      await user.press("#example");
      await user.press("#walk-north");
      await user.see("#set-north-self", "1");
      await user.see("#draws");
      await user.press('.palette [data-tile="8s"]');
      const position = ["9m345679p4p22067s8s", "--dora", "6s", "--wind", "S", "--turn", "4"];
      await user.see(
        "#reason",
        json("discard", ...position, "--rules", "tenhou-sanma", "--north", "1")[0].reason,
      );

      await user.open("discard?rules=tenhou-sanma&hand=345679p22067s&meld=123s");
      await user.see("#answer .warning", /no chi/);
      await user.open(
        "discard?rules=tenhou-sanma&hand=9m3445679p22067s4z&river=left=1z9p*&north=right=2&scores=35000,35000,35000",
      );
      await user.count("#table [data-seat]", 3);
      await user.count('.norths [data-tile="N"]', 2);
      await user.see("th", "3rd");
      assert.doesNotMatch((await user.see("#answer")).text, /4th|across/i);
    },
  );
}

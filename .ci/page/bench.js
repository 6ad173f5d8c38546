// Times the app in Chromium, from a user's act to the frame that shows its answer.
//   OSHIHIKI=target/release/oshihiki node .ci/page/bench.js

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GAME, json, launch, serve } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "oshihiki-"));
const [app, browser] = await Promise.all([serve(folder), launch()]);
const page = await browser.newPage({ locale: "en" });

/** @type {(name: string, times: number[]) => void} */
function report(name, times) {
  const at = (/** @type {number} */ share) =>
    times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(0);
  console.log(
    `${name}: median ${at(0.5)} ms, 95% within ${at(0.95)} ms, most ${at(1)} ms, of ${times.length}`,
  );
}

await page.addInitScript(`window.timed = async (act, isDone) => {
  const start = performance.now();
  act();
  do await new Promise(requestAnimationFrame); while (!isDone());
  return performance.now() - start;
}`);

await page.goto(app.at("discard"));
await page.waitForSelector("#box-hand");
const hands = json("review", GAME, "--seat", "0")
  .map((it) => it.command?.split(" "))
  .filter((it) => it && !it.includes("--offer") && it[3] === "--indicator");
const changes = [];
for (const [, , hand] of hands) {
  const type = `() => { box.value = "${hand}"; box.dispatchEvent(new Event("input")); }`;
  const timed = `timed(${type}, () => document.querySelector("#reason") !== old)`;
  changes.push(
    await page.evaluate(
      `{ const box = document.querySelector("#box-hand"), old = document.querySelector("#reason"); ${timed} }`,
    ),
  );
}
report("A change of tile", changes);

const drops = [];
for (let copy = 0; copy < 10; copy++) {
  await page.goto(`${app.origin}/#/games`);
  await page.waitForSelector(".drop");
  const log = readFileSync(GAME, "utf8").replace('"names":["', `"id":0,"names":["${copy}`);
  const drop = `() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([${JSON.stringify(log)}], "game.mjson"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }`;
  drops.push(await page.evaluate(`timed(${drop}, () => document.querySelector("#timeline"))`));
}
report("A dropped game", drops);

app.stop();
await browser.close();
rmSync(folder, { recursive: true });

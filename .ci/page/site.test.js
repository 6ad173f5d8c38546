// What only the static site does, and that it answers as the native app does.
//   build/site target/site && OSHIHIKI_SITE=target/site node --test .ci/page/site.test.js

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { askApp, barriers, GAME, launch, onPath, ROOT, SITE, serveNative } from "./browser.js";
import { host } from "./host.js";

/** @import { BrowserContext, Page } from "playwright-core" */
/** @typedef {Awaited<ReturnType<typeof host>>} Host */
/** @typedef {{evaluate: (script: string) => Promise<any>}} AnyPage */

assert.ok(SITE, "set OSHIHIKI_SITE to a folder that build/site wrote");
const built = SITE;
const HAND = { hand: "3445679m2206p678s" };
const SANMA = { hand: "19m234678p2355s11z", rules: "tenhou-sanma" };
const SHORT = join(ROOT, "fixtures/records/game.mjson");
const scratch = fs.mkdtempSync(join(tmpdir(), "oshihiki-"));
const fresh = () => fs.mkdtempSync(join(scratch, "folder-"));
const browser = await launch();

after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

/** @param {string} folder */
const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((path) => fs.statSync(path).isFile())
    .sort();
const release = fs.readdirSync(built).find((name) => name.startsWith("v-")) ?? "";
const isWeights = (/** @type {string} */ file) => file.endsWith(".safetensors");

/** A browser with a profile on disk, as a user has. @param {object} preferences */
function profile(preferences = {}) {
  const folder = fresh();
  fs.mkdirSync(join(folder, "Default"));
  fs.writeFileSync(join(folder, "Default/Preferences"), JSON.stringify(preferences));
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  return chromium.launchPersistentContext(folder, { executablePath, locale: "en" });
}

/**
 * Runs `body` on a new host of the site, which must raise no error and ask no other for anything.
 * @param {(open: (screen: string) => Promise<Page>, site: Host) => Promise<void>} body
 * @param {Promise<BrowserContext>} starting
 */
async function visit(body, starting = browser.newContext({ locale: "en" })) {
  const [site, context] = await Promise.all([host(built), starting]);
  /** @type {string[]} */
  const troubles = [];
  context.on("weberror", (error) => troubles.push(error.error().message));
  context.on("request", (request) => {
    if (!request.url().replace("blob:", "").startsWith(site.origin)) troubles.push(request.url());
  });
  try {
    await body(async (screen) => {
      const page = await context.newPage();
      await page.goto(site.at(screen));
      return page;
    }, site);
  } finally {
    await context.close();
    site.stop();
  }
  assert.deepEqual(troubles, []);
}

/** Runs `body` with a way to ask a new native app. @param {(ask: (path: string, body?: Buffer | string, method?: string) => Promise<Response>) => Promise<void>} body */
async function withNative(body) {
  const app = await serveNative(fresh());
  const headers = { authorization: `Bearer ${new URLSearchParams(app.search).get("token")}` };
  await body((path, body, method = body === undefined ? "GET" : "POST") =>
    fetch(`${app.origin}/${path}`, { method, headers, body: /** @type {BodyInit} */ (body) }),
  ).finally(app.stop);
}

/** @type {(page: AnyPage, name: string, bytes: Buffer) => Promise<any>} */
const upload = (page, name, bytes) => askApp(page, "api/games", { query: { name }, body: bytes });
/** @type {(page: AnyPage) => Promise<any[]>} */
const stored = async (page) => (await askApp(page, "api/games")).games;
/** A short game that is like no other. @param {string} name */
const gameOf = (name) =>
  Buffer.from(fs.readFileSync(SHORT, "utf8").replace(/"names":\s*\["/, `$&${name}`));
/** @param {AnyPage} page */
const untilKept = (page) => page.evaluate("navigator.serviceWorker.ready.then(() => {})");
/** @type {(isMet: () => Promise<boolean> | boolean) => Promise<void>} */
async function until(isMet) {
  while (!(await isMet())) await new Promise((resolve) => setTimeout(resolve, 50));
}
const PATIENT = { timeout: 300_000 };

test("the site is under 8 MB gzipped, with the three-player weights outside its program", (t) => {
  const files = filesIn(built);
  const size = files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(file)).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 8e6);
  const program = fs.readFileSync(join(built, release, "site/core_bg.wasm"));
  const weights = (/** @type {string} */ name) =>
    fs.readFileSync(join(ROOT, `src/model/weights/${name}.safetensors`));
  assert.ok(program.includes(weights("shipped")));
  assert.ok(!program.includes(weights("shipped-sanma")));
  assert.deepEqual(
    files.filter(isWeights).map((file) => fs.readFileSync(file)),
    [weights("shipped-sanma")],
  );
});

test("build/site says what it lacks, and touches only its own files", () => {
  /** @type {(folder: string, PATH?: string) => import("node:child_process").SpawnSyncReturns<string>} */
  const build = (folder, PATH = process.env.PATH) =>
    spawnSync(join(ROOT, "build/site"), [folder], {
      encoding: "utf8",
      env: { ...process.env, PATH },
    });
  const [theirs, ours, tools] = [fresh(), fresh(), fresh()];
  fs.writeFileSync(join(theirs, "index.html"), "mine");
  assert.match(build(theirs).stderr, /neither empty nor a site that this wrote/);
  assert.deepEqual(fs.readdirSync(theirs), ["index.html"]);

  for (const tool of ["bash", "dirname", "ls", "sed"])
    fs.symlinkSync(onPath(tool) ?? "", join(tools, tool));
  assert.match(
    build(ours, tools).stderr,
    /Rust.*cargo install wasm-bindgen-cli@0\.2\.\d+.*openssl/s,
  );

  fs.cpSync(laterRelease(), ours, { recursive: true });
  fs.writeFileSync(join(ours, "CNAME"), "mine");
  assert.equal(build(ours).status, 0);
  assert.deepEqual(fs.readdirSync(ours).sort(), ["CNAME", ...fs.readdirSync(built)].sort());
});

test("every seat of every fixture has the grades that the native app gives", PATIENT, (t) =>
  withNative((native) =>
    visit(async (open) => {
      const page = await open("discard");
      const grades = (/** @type {any} */ { decisions }) =>
        decisions.map((/** @type {any} */ it) => [it.at, it.grade, it.best.move].join(" "));
      let [games, decisions] = [0, 0];
      for (const file of filesIn(join(ROOT, "fixtures"))) {
        const [name, bytes] = [basename(file), fs.readFileSync(file)];
        const theirs = await (await native(`api/games?name=${name}`, bytes)).json();
        const ours = await upload(page, name, bytes);
        const ids = (/** @type {any} */ { games }) => games.map((/** @type {any} */ it) => it.id);
        assert.deepEqual([ids(ours), ours.errors], [ids(theirs), theirs.errors], name);
        for (const { id, shown } of theirs.games) {
          for (const seat of shown) {
            const [there, here] = await Promise.all([
              native(`api/games/${id}/review?seat=${seat}`).then((reply) => reply.json()),
              askApp(page, `api/games/${id}/review`, { query: { seat } }),
            ]);
            assert.deepEqual(grades(here), grades(there), `${name}, seat ${seat}`);
            decisions += here.decisions.length;
          }
          games++;
          await native(`api/games/${id}`, undefined, "DELETE");
          await askApp(page, `api/games/${id}`, { method: "DELETE" });
        }
      }
      t.diagnostic(`${decisions} decisions in ${games} games`);
      assert.ok(games > 20 && decisions > 1000);
    }),
  ),
);

test("an export goes from the native app to the site, and back", PATIENT, () =>
  visit(async (open) => {
    const page = await open("games");
    const state = async (/** @type {(path: string, json?: object) => Promise<any>} */ ask) => {
      const { right, wrong, waiting } = await ask("app/practice", {
        own: false,
        topic: null,
        next: false,
      });
      return [(await ask("api/games")).games, await ask("app/play"), right, wrong, waiting];
    };
    /** @type {(native: (path: string, body?: string) => Promise<Response>) => Promise<unknown[]>} */
    const stateOf = (native) =>
      state(async (path, json) => (await native(path, JSON.stringify(json))).json());
    const here = () => state((path, json) => askApp(page, path, { json }));

    await withNative(async (native) => {
      await native("api/games?name=a", fs.readFileSync(join(ROOT, "fixtures/web-v1/export.zip")));
      const zip = Buffer.from(await (await native("api/export")).arrayBuffer());
      assert.deepEqual((await upload(page, "oshihiki.zip", zip)).errors, []);
      assert.deepEqual(await here(), await stateOf(native));
    });
    await upload(page, "more", gameOf("more"));
    const { id, at, choices } = await askApp(page, "app/play");
    await askApp(page, "app/play/move", { json: { id, at, move: choices[0].move } });
    await page.reload();
    const download = page.waitForEvent("download");
    await page.click("#export");
    const zip = fs.readFileSync(await (await download).path());
    await withNative(async (native) => {
      assert.deepEqual((await (await native("api/games?name=a", zip)).json()).errors, []);
      assert.deepEqual(await stateOf(native), await here());
    });
  }),
);

/**
 * Two tabs add games at once, make the same move at once, and see each other's deletions.
 * @param {AnyPage[]} tabs
 */
async function checkTwoTabs(tabs) {
  const adding = tabs.flatMap((tab, number) =>
    [`a${number}`, `b${number}`, "both"].map((name) => upload(tab, name, gameOf(name))),
  );
  assert.equal(
    (await Promise.all(adding)).reduce((sum, { added }) => sum + added, 0),
    5,
  );
  const games = await stored(tabs[0]);
  assert.deepEqual([games.length, await stored(tabs[1])], [5, games]);
  await askApp(tabs[1], `api/games/${games[0].id}`, { method: "DELETE" });
  assert.deepEqual(await stored(tabs[0]), games.slice(1));

  const { id, at, choices } = await askApp(tabs[0], "app/play", {
    json: { length: "east", seed: 4 },
  });
  const moves = await Promise.allSettled(
    tabs.map((tab, it) =>
      askApp(tab, "app/play/move", { json: { id, at, move: choices[it].move } }),
    ),
  );
  const made = moves.flatMap((move) => (move.status === "fulfilled" ? [move.value] : []));
  assert.equal(made.length, 1);
  for (const tab of tabs) assert.deepEqual(await askApp(tab, "app/play"), made[0]);
}

test("two tabs lose nothing", PATIENT, () =>
  visit(async (open) => checkTwoTabs([await open("discard"), await open("discard")])),
);

test(
  "it works offline, and fetches the three-player weights only when it needs them",
  PATIENT,
  () =>
    visit(async (open, site) => {
      site.types = { ...site.types, ".wasm": "application/octet-stream" };
      let page = await open("discard");
      const { games } = await upload(page, "game", fs.readFileSync(GAME));
      await untilKept(page);
      await page.close();
      site.isDown = true;
      page = await open(`games/${games[0].id}/0`);
      await page.waitForSelector("#timeline");
      assert.match(await askApp(page, "app/messages/ja"), /site-close = 閉じる/);
      assert.deepEqual(site.asked.filter(isWeights), []);
      await assert.rejects(
        askApp(page, "api/discard", { json: SANMA }),
        /three players.*Go online/,
      );

      site.isDown = false;
      const answer = await askApp(page, "api/discard", { json: SANMA });
      await withNative(async (native) => {
        const theirs = await (await native("api/discard", JSON.stringify(SANMA))).json();
        assert.equal(answer.reason, theirs.reason);
      });
      const weights = filesIn(built)
        .filter(isWeights)
        .map((file) => basename(file));
      await until(() => page.evaluate(`caches.match("${weights}").then(Boolean)`));
      site.isDown = true;
      await page.reload();
      assert.deepEqual(await askApp(page, "api/discard", { json: SANMA }), answer);
    }),
);

/** A copy of the site, as if built from other sources and other weights. */
function laterRelease() {
  const folder = fresh();
  const renamed = (/** @type {string} */ text) =>
    text.replaceAll(release, "v-000000000000").replace(/sanma-[0-9a-f]{12}/g, "sanma-000000000000");
  for (const file of filesIn(built)) {
    const name = file.slice(join(built, "/").length);
    fs.cpSync(file, join(folder, renamed(name)));
    if (/^[\w-]+\.(html|js|txt)$/.test(name))
      fs.writeFileSync(join(folder, name), renamed(fs.readFileSync(file, "utf8")));
  }
  // The import map has changed.
  const page = fs.readFileSync(join(folder, "index.html"), "utf8");
  fs.writeFileSync(join(folder, "index.html"), page.replace(/<meta http-equiv.*/, ""));
  return folder;
}

test("a new release takes over only when it is whole, and leaves nothing of the old", PATIENT, () =>
  visit(async (open, site) => {
    const page = await open("discard");
    await upload(page, "game", gameOf("kept"));
    await askApp(page, "api/discard", { json: SANMA });
    await until(() =>
      page.evaluate(
        `caches.match(document.querySelector("[data-file]").dataset.file).then(Boolean)`,
      ),
    );
    const update = () =>
      page.evaluate(`navigator.serviceWorker.ready.then((it) => it.update()).then(({ installing }) =>
        new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state))))`);
    const running = () => page.getAttribute("script[src]", "src");

    site.folder = laterRelease();
    fs.rmSync(join(site.folder, "v-000000000000/site/worker.js"));
    assert.equal(await update(), "redundant");
    await page.reload();
    assert.ok((await running())?.includes(release));
    // The reload looks for a new release too.
    await until(() => page.evaluate("navigator.serviceWorker.ready.then((it) => !it.installing)"));

    site.folder = laterRelease();
    await page.evaluate("navigator.serviceWorker.ready.then((it) => it.update()).then(() => {})");
    await page.waitForSelector("#notice-update");
    site.isDown = true;
    // This starts new workers, from files that the host no longer has.
    await Promise.all([1, 2, 3, 4].map(() => askApp(page, "api/discard", { json: HAND })));
    await Promise.all([page.waitForEvent("load"), page.click("#notice-update .primary")]);
    assert.match((await running()) ?? "", /v-000000000000/);
    assert.equal((await stored(page)).length, 1);
    assert.ok((await askApp(page, "api/discard", { json: SANMA })).reason);
    await until(async () => !String(await page.evaluate("caches.keys()")).includes(release));
  }),
);

test("it can be installed, asks to be kept, and says when storage is full", PATIENT, () =>
  visit(async (open, site) => {
    const page = await open("discard");
    const [tools, { origin }] = [await page.context().newCDPSession(page), new URL(site.origin)];
    await untilKept(page);
    assert.deepEqual((await tools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
    // Before anything is stored, since Chromium goes by the space that it last saw for a while.
    const { usage } = await tools.send("Storage.getUsageAndQuota", { origin });
    await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 200_000 });
    await page.goto(site.at("games"));
    assert.match(await page.innerText("#not-kept"), /has not promised/);
    await tools.send("Browser.grantPermissions", { origin, permissions: ["durableStorage"] });
    const [{ id }] = (await upload(page, "game", gameOf("first"))).games;
    await page.waitForSelector("#not-kept", { state: "detached" });
    assert.equal(await page.evaluate("navigator.storage.persisted()"), true);

    let [count, reply] = [0, { added: 1, errors: [] }];
    for (; reply.added > 0; count++) reply = await upload(page, "more", gameOf(`more ${count}`));
    await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    assert.notDeepEqual(reply.errors, []);
    assert.match(await page.innerText("#notice-storage"), /storage is full/);
    assert.deepEqual(await barriers(page), []);
    assert.equal((await stored(page)).length, count);
    const review = await askApp(page, `api/games/${id}/review`, { query: { seat: "1" } });
    assert.equal(review.summary.seat, 1);
    await askApp(page, `api/games/${id}`, { method: "DELETE" });
    assert.equal((await stored(page)).length, count - 1);

    await tools.send("Storage.overrideQuotaForOrigin", { origin });
    assert.equal((await upload(page, "again", gameOf("again"))).added, 1);
    await page.waitForSelector("#notice-storage", { state: "detached" });
  }, profile()),
);

test("where storage is blocked it says so, and still answers a position", PATIENT, () =>
  visit(
    async (open, site) => {
      const page = await open(`discard?hand=${HAND.hand}`);
      await page.waitForSelector("#reason");
      await page.goto(site.at("games"));
      await page.getByText("refuses to store data").first().waitFor();
    },
    profile({ profile: { default_content_setting_values: { cookies: 2 } } }),
  ),
);

test("games stored by a later release are left alone", PATIENT, () =>
  visit(async (open) => {
    const page = await open("discard");
    await upload(page, "game", gameOf("kept"));
    const countFiles = () =>
      page.evaluate(`indexedDB.databases().then(([{ name }]) => new Promise((resolve) => {
        indexedDB.open(name, 2).onsuccess = ({ target }) =>
          (target.result.transaction("files").objectStore("files").count().onsuccess = (event) =>
            resolve(event.target.result));
      }))`);
    assert.equal(await countFiles(), 2);
    await assert.rejects(upload(page, "more", gameOf("more")), /later version/);
    assert.equal(await countFiles(), 2);
  }),
);

test("for a Tenhou link it says how to get the file", PATIENT, () =>
  visit(async (open) => {
    const [page, id] = [await open("games"), "2030010100gm-00a9-0000-0123abcd"];
    await page.fill("#paste", `https://tenhou.net/0/?log=${id}&tw=1`);
    await page.click("#add");
    assert.equal(
      await page.getAttribute("#notice-link a", "href"),
      `https://tenhou.net/0/log/?${id}`,
    );
    await page.getByText("Save the game as a file").waitFor();
    assert.deepEqual(await barriers(page), []);
  }),
);

test("a long job holds up no other, and ends when it is abandoned", PATIENT, () =>
  visit(async (open) => {
    const page = await open("discard");
    await askApp(page, "api/discard", { json: HAND });
    /** @param {number} jobs Each would take minutes. */
    const start = (jobs) =>
      page.evaluate(`import("./${release}/app/api.js").then(({ ask }) => {
        const [{ signal }, json] = [(window.leaving ??= new AbortController()), { hand: "147m258p369s12345z", simulate: 20000 }];
        for (let job = 0; job < ${jobs}; job++)
          (window.ends ??= []).push(ask("api/discard", { json, signal }).then(() => "done", (it) => it.name));
      })`);
    await start(1);
    assert.equal((await upload(page, "game", gameOf("meanwhile"))).added, 1);
    await start(4);
    const next = stored(page);
    assert.deepEqual(
      await page.evaluate("leaving.abort(), Promise.all(ends)"),
      Array(5).fill("AbortError"),
    );
    assert.equal((await next).length, 1);
    await until(() => page.workers().length <= 2);
  }),
);

test("in Firefox two tabs lose nothing, and the games open offline", PATIENT, async () => {
  const site = await host(built);
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
  });
  try {
    const tabs = [await firefox.newPage(), await firefox.newPage()];
    for (const tab of tabs) await tab.goto(site.at("discard"));
    await checkTwoTabs(tabs);
    await untilKept(tabs[0]);
    const [{ id }] = await stored(tabs[0]);
    site.isDown = true;
    const page = await firefox.newPage();
    await page.goto(site.at(`games/${id}/0`));
    await page.waitForSelector("#timeline");
    assert.equal((await stored(page)).length, 4);
  } finally {
    await firefox.close();
    site.stop();
  }
});

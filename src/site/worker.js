// A web worker that runs the app's core, on one request at a time.

import init, { Core, storesNothing } from "./core.js";
import { current, database, NeedsWeights, tell } from "./host.js";

/** @import { Job, Outcome } from "./messages.js" */

/** @type {Promise<unknown>} */
let started;
/** It has an index of the games, so it is made anew when anything else has changed them. @type {Core} */
let core;

function renew() {
  core.free();
  core = new Core();
}

/** @param {WebAssembly.Module} program */
async function start(program) {
  await init({ module_or_path: program });
  core = new Core();
  // The first answer reads the weights and the messages, so nobody should be waiting for it.
  const hand = new TextEncoder().encode('{"hand":"123m456p789s11223z"}');
  core.handle("POST", "/api/discard", hand, Date.now(), 0n).free();
}

/** @type {(error: any) => "full" | "later" | "refused"} */
const troubleOf = (error) =>
  error?.name === "QuotaExceededError"
    ? "full"
    : error?.name === "VersionError"
      ? "later"
      : "refused";

/** @type {(job: Job) => Promise<Outcome>} */
async function run({ method, target, body, obstacle, weights }) {
  await started;
  const bytes = new Uint8Array(await body.arrayBuffer());
  const [seed] = crypto.getRandomValues(new BigUint64Array(1));
  for (;;) {
    try {
      if (!storesNothing(target.split("?")[0]) && !(await database.refresh())) renew();
    } catch (error) {
      database.close();
      return { type: "unreadable", trouble: troubleOf(error) };
    }
    Object.assign(current, { obstacle, weights, links: [] });
    const answer = core.handle(method, target, bytes, Date.now(), seed);
    const reply = { status: answer.status, body: answer.body, links: current.links };
    answer.free();
    try {
      const commit = await database.commit();
      if (commit !== "conflict") return { type: "reply", ...reply, hasStored: commit === "stored" };
    } catch (error) {
      database.close();
      return { type: "unwritable", trouble: troubleOf(error) };
    }
    // Another request came first, so this one is answered again from what that left.
    database.close();
  }
}

self.onmessage = async (/** @type {MessageEvent<Job | WebAssembly.Module>} */ { data }) => {
  if (!("target" in data)) {
    started = start(data);
    return;
  }
  try {
    const outcome = await run(data);
    tell(outcome, outcome.type === "reply" ? [outcome.body.buffer] : []);
  } catch (error) {
    if (!(error instanceof NeedsWeights)) console.error(error);
    tell({ type: error instanceof NeedsWeights ? "needs-weights" : "failed" });
  }
};

// The page's workers. A request has one to itself, so a long job holds up no other.

/** @import { Job, Message, Outcome } from "./messages.js" */

/** Each holds the engine's tables and a copy of the games. */
const MOST_BUSY = 4;
const MOST_IDLE = 2;
/** A busy worker can be stopped only by ending it. Most abandoned jobs are over sooner than this. */
const GRACE = 500;

/** @type {Promise<WebAssembly.Module> | undefined} */
let program;
/** The last was used last, and its copy of the games is the freshest. @type {Worker[]} */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let busy = 0;
/** @type {WeakSet<Worker>} */
const unloadable = new WeakSet();

async function compile() {
  const response = await fetch(new URL("core_bg.wasm", import.meta.url));
  // Only a stream is compiled as it comes and cached, but it must have a type that not all hosts give.
  if (response.headers.get("content-type") === "application/wasm")
    return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Fetches the core, once, and says whether that went well. */
export async function load() {
  program ??= compile();
  const module = await program.catch(console.error);
  if (!module) program = undefined;
  else if (idle.length === 0) idle.push(spawn(module));
  return module;
}

/** @param {WebAssembly.Module} module */
function spawn(module) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", () => unloadable.add(worker));
  worker.postMessage(module);
  return worker;
}

/** @type {(worker: Worker, job: Job, onProgress: (line: Uint8Array) => void, signal?: AbortSignal) => Promise<Outcome>} */
function runOn(worker, job, onProgress, signal) {
  if (unloadable.has(worker)) return Promise.resolve({ type: "not-loaded" });
  return new Promise((resolve) => {
    signal?.addEventListener("abort", () => setTimeout(resolve, GRACE, { type: "failed" }));
    worker.onerror = () => resolve({ type: "not-loaded" });
    worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) =>
      data.type === "progress" ? onProgress(data.line) : resolve(data);
    worker.postMessage(job);
  });
}

/** @type {(job: Job, onProgress: (line: Uint8Array) => void, signal?: AbortSignal) => Promise<Outcome>} */
export async function run(job, onProgress, signal) {
  if (busy === MOST_BUSY) await new Promise((resolve) => waiting.push(() => resolve(undefined)));
  else busy++;
  try {
    const module = await load();
    signal?.throwIfAborted();
    if (!module) return { type: "not-loaded" };
    const worker = idle.pop() ?? spawn(module);
    // So that the next request need not wait for one to start.
    if (idle.length === 0 && busy === 1) idle.push(spawn(module));
    const outcome = await runOn(worker, job, onProgress, signal);
    if (["reply", "unreadable", "unwritable"].includes(outcome.type)) idle.push(worker);
    else worker.terminate();
    if (idle.length > MOST_IDLE) idle.shift()?.terminate();
    return outcome;
  } finally {
    const next = waiting.shift();
    if (next) next();
    else busy--;
  }
}

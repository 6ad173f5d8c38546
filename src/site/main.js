// Starts the app's screens with no server behind them.

import { t } from "page/words.js";
import { useShell } from "../app/api.js";
import { notify, withdraw } from "./notices.js";
import { load } from "./pool.js";
import { shell } from "./shell.js";
import { keepOffline } from "./updates.js";

/** A wait for the engine that is shorter than this needs no explaining. */
const PATIENCE = 1500;

// A browser that blocks a site's data throws at the mere mention of these. Settings then last a visit.
for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  try {
    window[name].getItem("");
  } catch {
    const items = new Map();
    const value = {
      getItem: (/** @type {string} */ key) => items.get(key) ?? null,
      setItem: items.set.bind(items),
      removeItem: items.delete.bind(items),
    };
    Object.defineProperty(window, name, { value });
  }
}

const slow = setTimeout(() => notify("loading", () => [t("site-loading")]), PATIENCE);
load().then(() => {
  clearTimeout(slow);
  withdraw("loading");
  // Only now, so that the engine is fetched once.
  return keepOffline();
});
useShell(shell);
await import("../app/main.js");

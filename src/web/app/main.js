// The app's frame: its tabs, language and theme, and following the address.

import { button, fill, html, tile } from "page/dom.js";
import { loadMessages, t } from "page/words.js";
import { ask } from "./api.js";
import { guarded } from "./widgets.js";
import { gamesView } from "./games.js";
import { languageChooser, preferredLanguage } from "./languages.js";
import { leaksJob } from "./leaks.js";
import { playView } from "./play.js";
import { positionView } from "./position.js";
import { practiceView } from "./practice.js";
import { keepingPlace } from "./scroll.js";
import { takeDrops, uploadStatus } from "./uploads.js";

/** @import { Route } from "./address.js" */

/** A view may return what follows a new address without being drawn anew, and says whether it did. */
/** @type {Record<string, (route: Route) => Promise<unknown>>} */
const JOBS = {
  discard: positionView,
  games: gamesView,
  leaks: leaksJob,
  practice: practiceView,
  play: playView,
};

/** The jobs whose address holds what the user has set, which their tabs lead back to. */
const RESUMED = ["discard", "practice"];

const { documentElement: page } = document;
const tabs = html("nav", { class: "tabs" });
const main = html("main", { id: "view" });
/** @type {{job: string, leaving: AbortController, follow?: unknown}} */
let visit = { job: "", leaving: new AbortController() };

/** @type {(job: string) => (event: {currentTarget: HTMLAnchorElement}) => void} */
const resume =
  (job) =>
  ({ currentTarget }) => {
    if (!RESUMED.includes(job)) return;
    currentTarget.href =
      job === visit.job ? location.hash || `#/${job}` : (sessionStorage.getItem(job) ?? `#/${job}`);
  };

function drawTabs() {
  const links = Object.keys(JOBS).map((job) =>
    html(
      "a",
      {
        id: `tab-${job}`,
        href: `#/${job}`,
        "aria-current": job === visit.job && "page",
        onclick: resume(job),
      },
      t(`tab-${job}`),
    ),
  );
  const isDark = () =>
    (page.style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) ===
    "dark";
  const theme = button("◐", () => setTheme(isDark() ? "light" : "dark"), {
    id: "theme",
    class: "small",
    title: t("theme"),
    "aria-label": t("theme"),
  });
  fill(
    tabs,
    html("b", { class: "brand" }, tile("C"), "oshihiki"),
    html("div", { class: "jobs" }, ...links),
    languageChooser(setLanguage),
    theme,
  ).ariaLabel = t("tabs");
  document.title = `${t(`tab-${visit.job}`)} · oshihiki`;
}

/** @param {string} theme */
function setTheme(theme) {
  page.style.colorScheme = theme;
  localStorage.setItem("theme", theme);
}

/** @param {string} language */
async function setLanguage(language) {
  page.lang = language;
  localStorage.setItem("language", language);
  loadMessages(await ask(`app/messages/${language}`));
  visit.follow = undefined;
  await keepingPlace(route);
}

function askedFor() {
  const [path, ...rest] = location.hash.slice(2).split("?");
  const query = new URLSearchParams(rest.join("?"));
  const [wanted, ...parts] = path.split("/");
  return { job: Object.hasOwn(JOBS, wanted) ? wanted : "discard", parts, query };
}

function route() {
  const { job, parts, query } = askedFor();
  const followed =
    job === visit.job && typeof visit.follow === "function" && visit.follow({ parts, query });
  if (followed) return followed;
  visit.leaving.abort();
  visit = { job, leaving: new AbortController() };
  const current = visit;
  drawTabs();
  return guarded(main, async () => {
    current.follow = await JOBS[job]({
      root: main,
      parts,
      query,
      signal: current.leaving.signal,
    });
  });
}

// The token has become a cookie, and a copied link should not carry it.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);
document.body.append(tabs, main, uploadStatus);
takeDrops();
// This comes at once. Before `hashchange` does, a late answer could have the old screen rewrite the address.
addEventListener("popstate", () => {
  if (askedFor().job === visit.job) return;
  visit.leaving.abort();
  visit.follow = undefined;
});
addEventListener("hashchange", ({ oldURL }) => {
  if (RESUMED.includes(visit.job)) sessionStorage.setItem(visit.job, new URL(oldURL).hash || "#/");
  keepingPlace(route);
});
setTheme(localStorage.getItem("theme") ?? "");
await setLanguage(preferredLanguage());

// What the site has to say, whichever screen is on show.

import { button, fill, html } from "page/dom.js";
import { t } from "page/words.js";

/** @import { Child } from "page/dom.js" */

/** @type {Map<string, () => Child[]>} */
const notices = new Map();
const place = html("div", { id: "notices" });
/** @type {(() => void)[]} */
const drawings = [];
let hasWords = false;

// The app names its page once it has its words, and again for each screen and language.
new MutationObserver(() => {
  hasWords = true;
  for (const draw of drawings) draw();
}).observe(/** @type {Element} */ (document.querySelector("title")), { childList: true });

/** Has `draw` called for each screen and language, and gives a way to call it at other times. @param {() => void} draw */
export function redrawn(draw) {
  drawings.push(draw);
  return () => hasWords && draw();
}

const draw = redrawn(() => {
  const items = [...notices].map(([topic, content]) =>
    html(
      "p",
      { id: `notice-${topic}`, class: "notice", role: "alert" },
      ...content(),
      button(t("site-close"), () => withdraw(topic), { class: "small" }),
    ),
  );
  document.body.append(fill(place, ...items));
});

/** Shows a notice, in place of any other on its `topic`. @type {(topic: string, content: () => Child[]) => void} */
export function notify(topic, content) {
  notices.set(topic, content);
  draw();
}

/** @param {string} topic */
export function withdraw(topic) {
  if (notices.delete(topic)) draw();
}

// Asking the browser to keep the games, and saying so beside them if it will not promise.

import { html } from "page/dom.js";
import { t } from "page/words.js";
import { redrawn } from "./notices.js";

/** @type {Promise<boolean> | undefined} */
let asked;
let isKept = true;

const note = html("p", { id: "not-kept", class: "notice" });
const draw = redrawn(() => {
  note.textContent = t("site-not-kept");
  if (isKept || !/^#\/games(\?|$)/.test(location.hash)) note.remove();
  else document.querySelector("main")?.before(note);
});

/** @param {Promise<boolean> | undefined} answer A page that came over plain HTTP cannot ask. */
async function learn(answer) {
  isKept = Boolean(await answer?.catch(() => false));
  draw();
}

/** For when there is something to keep, since some browsers put the question to the user. */
export function keepStorage() {
  asked ??= navigator.storage?.persist?.();
  learn(asked);
}

learn(navigator.storage?.persisted?.());

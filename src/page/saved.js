// Starts a saved page, which holds a review or a report of leaks.

import { copier, fill, html } from "page/dom.js";
import { leaksView } from "page/leaks.js";
import { panel } from "page/panel.js";
import { ReviewView } from "page/review.js";
import { table } from "page/table.js";
import { loadMessages, t } from "page/words.js";

/** @import { Game, LeaksView } from "page/types.js" */

/** @type {{messages: string, game?: Game, leaks: LeaksView}} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const view = document.getElementById("view") ?? document.body;
loadMessages(data.messages);

/** The report, or the case that the address names. */
function showLeaks() {
  const chosen = data.leaks.cases[Number(location.hash.slice("#case-".length)) - 1];
  if (!chosen) {
    const name = (/** @type {string} */ file) => file.split(/[/\\]/).at(-1) ?? file;
    return fill(
      view,
      ...leaksView(data.leaks, (it, index) => ({
        href: `#case-${index + 1}`,
        title: name(it.file),
      })),
    );
  }
  const { step, file, game, seat } = chosen;
  const tools = [copier(t("copy-command"), () => step.decision?.command ?? "", t("copied"))];
  const body = html("div", { class: "panel-body" }, ...panel(chosen, step, { tools }));
  fill(
    view,
    html(
      "p",
      {},
      html("a", { class: "link", href: "#" }, t("back-to-report")),
      " · ",
      t("case-source", { file, game, seat }),
    ),
    html(
      "div",
      { class: "stage" },
      html("div", { class: "felt" }, table(chosen, step)),
      html("section", { class: "card panel" }, body),
    ),
  );
}

const review = data.game && new ReviewView(view, data.game, { address: (id) => `#${id}` });
const followAddress = () => (review ? review.show(location.hash.slice(1)) : showLeaks());
addEventListener("hashchange", followAddress);
followAddress();

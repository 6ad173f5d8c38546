// The languages that the app speaks, and the choice among them.

import { html } from "page/dom.js";
import { t } from "page/words.js";

/** Each in its own words, by the name of its folder in `src/locale`. */
const LANGUAGES = { en: "English", ja: "日本語", zh: "简体中文" };

/** The one that was chosen here, or else the first of the browser's that the app speaks. */
export const preferredLanguage = () =>
  [localStorage.getItem("language") ?? "", ...navigator.languages, navigator.language]
    .map((tag) => tag.split("-")[0].toLowerCase())
    .find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";

/** @param {(code: string) => unknown} choose */
export function languageChooser(choose) {
  const options = Object.entries(LANGUAGES).map(([code, name]) =>
    html(
      "option",
      { value: code, lang: code, selected: code === document.documentElement.lang },
      name,
    ),
  );
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget }) => choose(currentTarget.value);
  return html("select", { id: "language", "aria-label": t("language"), onchange }, ...options);
}

// Figures and words as the page shows them.

import { FluentBundle, FluentResource } from "page/fluent.js";

let bundle = new FluentBundle("en");

/**
 * Takes the messages for the page's language.
 * @param {string} text Its Fluent files.
 */
export function loadMessages(text) {
  bundle = new FluentBundle(document.documentElement.lang, { useIsolating: false });
  bundle.addResource(new FluentResource(text));
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const pattern = bundle.getMessage(key)?.value;
  if (!pattern) throw new Error(`there is no message ${key}`);
  return bundle.formatPattern(pattern, values);
}

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} value */
export const whole = (value) => (Math.round(value) || 0).toLocaleString("en").replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + whole(value);

/** A sum of chances that is one may fall this far short by rounding. */
const CERTAIN = 1 - 1e-6;

/**
 * Players read 0% as safe or dead and 100% as certain, so nothing else is rounded to those.
 * @param {number} share
 * @param {number} decimals
 */
export function percent(share, decimals) {
  const [shown, step] = [(share * 100).toFixed(decimals), 10 ** -decimals];
  if (share > 0 && Number(shown) === 0) return `<${step.toFixed(decimals)}`;
  if (share < CERTAIN && Number(shown) === 100) return `>${(100 - step).toFixed(decimals)}`;
  return shown;
}

/** @param {number} change */
export const trend = (change) => (change > 0 ? "gain" : change < 0 ? "loss" : "nil");

// Figures and words as the page shows them.

/** The messages of the Fluent files, by key. @type {Record<string, string>} */
export const messages = {};

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export const t = (key, values = {}) =>
  messages[key].replace(/\{\$(\w+)\}/g, (_, name) => String(values[name]));

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} value */
export const whole = (value) => (Math.round(value) || 0).toLocaleString("en").replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + whole(value);

/**
 * @param {number} share
 * @param {number} decimals
 */
export const percent = (share, decimals) => (share * 100).toFixed(decimals);

/** @param {number} change */
export const trend = (change) => (change > 0 ? "gain" : change < 0 ? "loss" : "nil");

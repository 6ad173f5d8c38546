// Addresses within the app.

/**
 * @typedef {object} Route What the address asks for.
 * @property {Element} root Where to draw.
 * @property {string[]} parts The path after the job's name.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the page moves on, which stops the server's work.
 */

/**
 * The address of a position.
 * @param {import("page/types.js").Question} question
 */
export function positionAddress(question) {
  const given = Object.entries(question).flatMap(([key, value]) =>
    [value]
      .flat()
      .filter((it) => it || it === 0)
      .map((it) => [key, String(it)]),
  );
  return `#/discard?${String(new URLSearchParams(given)).replace(/%3D/g, "=").replace(/%2C/g, ",")}`;
}

/**
 * Changes the address's query, with no new entry in the history.
 * @param {Record<string, string>} query
 */
export function noteQuery(query) {
  const given = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  history.replaceState({}, "", location.hash.split("?")[0] + (given && `?${given}`));
}

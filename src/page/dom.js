// Building elements. Strings only ever become text nodes or attribute values, never markup.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined | Listener>} Attributes
 * @typedef {(event: any) => void} Listener The value of an attribute such as `onclick`.
 */

/**
 * Replaces what an element holds.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/** @param {string} namespace */
function builder(namespace) {
  /** @type {(name: string, attributes?: Attributes, ...children: Child[]) => Element} */
  return (name, attributes = {}, ...children) => {
    const element = document.createElementNS(namespace, name);
    for (const [key, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(key.slice(2), value);
      else if (value !== false && value !== undefined) element.setAttribute(key, String(value));
    }
    return fill(element, ...children);
  };
}

export const html = builder("http://www.w3.org/1999/xhtml");
export const svg = builder("http://www.w3.org/2000/svg");

/** @type {(label: Child, onclick: Listener, attributes?: Attributes) => Element} */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** @type {(title: Child, ...children: Child[]) => Element} */
export const card = (title, ...children) =>
  html("section", { class: "card" }, title && html("h2", {}, title), ...children);

/** @type {(headings: Child[], rows: Child[][]) => Element} */
export function plainTable(headings, rows) {
  const row = (/** @type {string} */ name, /** @type {Child[]} */ cells) =>
    html("tr", {}, ...cells.map((cell) => html(name, {}, cell)));
  const body = html("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return html(
    "div",
    { class: "scroll", tabindex: 0 },
    html("table", {}, html("thead", {}, row("th", headings)), body),
  );
}

/**
 * A page's name with what goes `beside` it, a line under them, and its chief figures.
 * @type {(name: string, about: Child, totals: [string, string][], ...beside: Child[]) => Element}
 */
export function masthead(name, about, totals, ...beside) {
  const figures = totals.map(([label, value]) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, value)),
  );
  const title = html(
    "div",
    { class: "title" },
    html("h1", {}, html("bdi", {}, name)),
    ...beside,
    html("p", {}, about),
  );
  return html("header", {}, title, html("dl", { class: "totals" }, ...figures));
}

/** @type {(label: string, text: () => string, done: string, id?: string) => Element} */
export const copier = (label, text, done, id) =>
  button(
    label,
    async ({ target }) => {
      // Browsers keep the clipboard from pages that come over plain HTTP.
      if (!navigator.clipboard) return void prompt(label, text());
      await navigator.clipboard.writeText(text());
      target.textContent = done;
    },
    { id, class: "small" },
  );

/**
 * A tile to set among text.
 * @param {string} name
 */
export function tile(name) {
  const attributes = { class: "tile", viewBox: "0 0 60 80", role: "img", "aria-label": name };
  return svg("svg", attributes, svg("use", { href: `#tile-${name}` }));
}

/** @param {string[]} names */
export const tiles = (names) =>
  names.length > 0 && html("span", { class: "tiles" }, ...names.map(tile));

/** @param {string} name */
export const playerName = (name) => html("bdi", { class: "name" }, name);

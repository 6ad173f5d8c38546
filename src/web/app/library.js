// The list of stored games, and who the user is in them.

import { button, card, fill, html, playerName } from "page/dom.js";
import { t, whole } from "page/words.js";
import { noteQuery } from "./address.js";
import { ask, download } from "./api.js";
import { dropZone, onUploaded } from "./uploads.js";
import { chooser, guarded, isFound, searchBox, warning } from "./widgets.js";

/** @import { Damage, LibraryView, ListedGame } from "page/types.js" */
/** @import { Route } from "./address.js" */

const GAMES_ON_A_PAGE = 30;

/** @typedef {Record<"search" | "players" | "place" | "room" | "most", string>} Filter */

/** By the user's clock for their own moments, and as the log has it for others. @param {ListedGame} game */
function dateOf({ date, added, playedHere }) {
  const local = (/** @type {string} */ time) => new Date(time).toLocaleString("sv");
  if (!date) return t("added-on", { date: local(added).slice(0, 10) });
  return playedHere ? local(date).slice(0, 16) : date.slice(0, 10);
}

/** @param {ListedGame} game */
const roomOf = ({ room, playedHere }) => (playedHere ? t("room-bots") : room);

/** @param {ListedGame} game */
const fileOf = ({ source, game, playedHere }) =>
  !playedHere && (game > 1 ? `${source} (${game})` : source);

/** What tells a game from the others. @type {(game: ListedGame) => string[]} */
export const factsOf = (game) =>
  [dateOf(game), roomOf(game), t("players", { count: game.seats.length }), fileOf(game)].flatMap(
    (it) => it || [],
  );

/** @param {string[]} facts */
export const inLine = (facts) =>
  facts.flatMap((fact, index) => [index > 0 && " · ", html("bdi", {}, fact)]);

/** @param {ListedGame} game */
const ownPlace = ({ seats, own }) => (own === null ? null : seats[own].place);

/** @type {(game: ListedGame, filter: Filter) => boolean} */
const passes = (game, { search, players, place, room }) =>
  (!players || game.seats.length === Number(players)) &&
  (!place || (place === "any" ? game.own !== null : ownPlace(game) === Number(place))) &&
  (!room || roomOf(game) === room) &&
  (!search || isFound(search, [...factsOf(game), ...game.seats.map((it) => it.label)]));

/** @type {(id: string, name: string, removed: () => void) => Element} */
const deleter = (id, name, removed) =>
  button(
    t("delete"),
    ({ target }) =>
      confirm(t("confirm-delete", { name })) &&
      guarded(target.parentElement, () =>
        ask(`api/games/${id}`, { method: "DELETE" }).then(removed),
      ),
    { class: "small" },
  );

/** @type {(game: ListedGame, removed: () => void) => Element} */
function gameItem(game, removed) {
  const seats = game.seats.map(({ label, score, place, shown }, seat) =>
    html(
      shown ? "a" : "span",
      {
        href: shown && `#/games/${game.id}/${seat}`,
        class: seat === game.own ? "seat chosen" : "seat",
      },
      playerName(label),
      html("small", {}, place !== null && `${t(`place-${place}`)} · `, whole(score)),
    ),
  );
  const [[date, ...facts], place, [first]] = [factsOf(game), ownPlace(game), game.faults];
  return html(
    "li",
    {},
    html(
      "p",
      {},
      html("b", {}, date),
      place !== null &&
        html(
          "span",
          {
            class: `badge ${place === 1 ? "agreed" : place === seats.length ? "blunder" : "close"}`,
          },
          t("own-place", { place: t(`place-${place}`) }),
        ),
      html("small", {}, ...inLine(game.cutOff ? [...facts, t("cut-off")] : facts)),
    ),
    deleter(game.id, factsOf(game).join(" · "), removed),
    html("div", { class: "seats" }, ...seats),
    first && warning(t("has-faults", { count: game.faults.length, first })),
  );
}

/** @type {(damage: Damage, removed: () => void) => Element} */
const damagedItem = ({ id, error }, removed) =>
  html("li", {}, html("small", {}, t("damaged-hint")), deleter(id, id, removed), warning(error));

/** The user's names, and the others to choose from. @type {(library: LibraryView, changed: () => void) => Element} */
function ownNames({ games, me }, changed) {
  /** @type {Map<string, {label: string, count: number}>} */
  const players = new Map();
  for (const { name, label, named, shown } of games.flatMap((it) => it.seats))
    if (named && shown) players.set(name, { label, count: (players.get(name)?.count ?? 0) + 1 });
  const others = [...players]
    .filter(([name]) => !me.includes(name))
    .sort((a, b) => b[1].count - a[1].count);
  /** @type {(method: string, name: string) => void} */
  const claim = (method, name) =>
    guarded(row, () => ask("app/me", { method, query: { name } }).then(changed));
  const chip = (/** @type {string} */ name) =>
    button(html("span", {}, playerName(name), " ×"), () => claim("DELETE", name), {
      "aria-label": t("forget-name", { name }),
    });
  /** @type {[string, string][]} */
  const options = others.map(([name]) => [name, name]);
  const prompt = t(me.length > 0 ? "another-name" : "choose-name");
  const row = html(
    "div",
    { id: "me", class: "fields" },
    chooser(t("i-am"), [["", prompt], ...options], "", (name) => claim("POST", name), "my-name"),
    ...me.map(chip),
  );
  return row;
}

/** @type {(games: ListedGame[], filter: Filter, change: (to: Partial<Filter>) => void) => Element} */
function filters(games, filter, change) {
  /** @type {(key: keyof Filter, options: [string, string][]) => Element} */
  const list = (key, options) =>
    chooser(
      t(`filter-${key}`),
      [["", t("filter-all")], ...options],
      filter[key],
      (value) => change({ [key]: value }),
      `filter-${key}`,
    );
  const rooms = [...new Set(games.flatMap((it) => roomOf(it) ?? []))].sort();
  /** @type {[string, string][]} */
  const places = ["1", "2", "3", "4"].map((place) => [place, t(`place-${place}`)]);
  return html(
    "div",
    { class: "fields" },
    searchBox(t("search-games"), filter.search, (search) => change({ search })),
    list(
      "players",
      [4, 3].map((count) => [String(count), t("players", { count })]),
    ),
    list("place", [["any", t("filter-mine")], ...places]),
    list(
      "room",
      rooms.map((room) => [room, room]),
    ),
  );
}

/** @param {Route} route */
export async function libraryView({ root, query, signal }) {
  /** @type {Filter} */
  const filter = {
    search: "",
    players: "",
    place: "",
    room: "",
    most: "",
    ...Object.fromEntries(query),
  };
  const [place, list] = [html("div"), html("div")];

  /** @type {(library: LibraryView, change: Partial<Filter>) => void} */
  function drawList(library, change) {
    noteQuery(Object.assign(filter, change));
    const found = library.games.filter((it) => passes(it, filter)).reverse();
    const most = Number(filter.most) || GAMES_ON_A_PAGE;
    const count = t("games-found", { count: found.length, total: library.games.length });
    const save = () => guarded(list, () => download("api/export"));
    fill(
      list,
      html(
        "small",
        { id: "found", role: "status" },
        library.games.length > 0 ? count : t("no-games"),
      ),
      html(
        "ol",
        { id: "games" },
        ...library.damaged.map((damage) => damagedItem(damage, redraw)),
        ...found.slice(0, most).map((it) => gameItem(it, redraw)),
      ),
      html(
        "div",
        { class: "tools" },
        found.length > most &&
          button(t("show-more"), () => drawList(library, { most: String(most * 4) })),
        button(t("export"), save, { id: "export" }),
      ),
    );
  }
  async function refresh() {
    /** @type {LibraryView} */
    const library = await ask("app/games", { signal });
    const hasGames = library.games.length > 0;
    drawList(library, {});
    fill(
      place,
      card(
        t("your-games"),
        ...library.warnings.map(warning),
        html(
          "div",
          { class: "finder" },
          hasGames &&
            filters(library.games, filter, (to) => drawList(library, { ...to, most: "" })),
          (hasGames || library.me.length > 0) && ownNames(library, redraw),
        ),
        list,
      ),
    );
    return library;
  }
  const redraw = () => guarded(place, refresh);
  onUploaded(
    ({ ids, errors, restored }) =>
      guarded(place, async () => {
        const game = (await refresh()).games.find((it) => ids.has(it.id));
        // One game of the user's needs no more questions.
        if (game?.own != null && ids.size === 1 && errors.length + restored.length === 0)
          location.assign(`#/games/${game.id}/${game.own}`);
      }),
    signal,
  );
  fill(root, dropZone(), place);
  await refresh();
}

// Choosing a player, and their leaks over the stored games.

import { card, fill, html, playerName } from "page/dom.js";
import { leaksView } from "page/leaks.js";
import { t } from "page/words.js";
import { noteQuery } from "./address.js";
import { ask, askLines } from "./api.js";
import { factsOf } from "./library.js";
import { dropZone, onUploaded } from "./uploads.js";
import { guarded, isFound, progress, searchBox } from "./widgets.js";

/** @import { LeaksView, LibraryView } from "page/types.js" */
/** @import { Route } from "./address.js" */

/** @typedef {{name: string, label: string, count: number, isMe: boolean}} Player */

/** More would take long to draw, and the search finds any. */
const MOST_SHOWN = 1000;

/** Those of the games of so many `players`: the user first, and then by their games. @type {(library: LibraryView, players: number) => Player[]} */
function playersIn({ games, me }, players) {
  /** @type {Map<string, Player>} */
  const all = new Map();
  for (const { seats, own, playedHere } of games.filter((it) => it.seats.length === players)) {
    for (const name of new Set(seats.flatMap((it) => (it.shown ? it.name : [])))) {
      const alike = seats.filter((it) => it.name === name);
      const isMe = me.includes(name) || (playedHere && alike[0] === seats[own ?? -1]);
      // A name that two players have is shown with a seat, which differs from game to game.
      const label = alike.length === 1 ? alike[0].label : name;
      all.set(name, { name, label, isMe, count: (all.get(name)?.count ?? 0) + 1 });
    }
  }
  return [...all.values()].sort((a, b) => Number(b.isMe) - Number(a.isMe) || b.count - a.count);
}

/** @type {(all: Player[], players: number, search: string) => Element[]} */
function playerList(all, players, search) {
  const found = all.filter((it) => isFound(search, [it.label]));
  const links = found.slice(0, MOST_SHOWN).map(({ name, label, count, isMe }) =>
    html(
      "a",
      {
        class: isMe ? "seat chosen" : "seat",
        href: `#/leaks?${new URLSearchParams({ player: name, players: String(players) })}`,
      },
      playerName(label),
      html("small", {}, t("player-games", { count })),
    ),
  );
  const more = found.length > MOST_SHOWN && t("more-players", { count: found.length - MOST_SHOWN });
  return links.length === 0
    ? []
    : [
        html("h3", {}, t("players", { count: players })),
        html("div", { class: "seats", "data-players": players }, ...links),
        html("small", {}, more),
      ];
}

/** @param {Route} route */
function choosePlayer({ root, query, signal }) {
  const [place, lists] = [html("div"), html("div", { id: "players" })];
  let search = query.get("search") ?? "";
  const refresh = async () => {
    /** @type {LibraryView} */
    const library = await ask("app/games", { signal });
    const games = [4, 3].map((players) => ({ players, all: playersIn(library, players) }));
    const find = (/** @type {string} */ text) => {
      search = text;
      noteQuery({ search });
      const found = games.flatMap(({ players, all }) => playerList(all, players, search));
      const none = t(library.games.length > 0 ? "none-found" : "no-games");
      fill(lists, ...found, found.length === 0 && none);
    };
    find(search);
    const box = library.games.length > 0 && searchBox(t("search-players"), search, find);
    fill(place, card(t("choose-player"), box, lists));
  };
  onUploaded(() => guarded(place, refresh), signal);
  fill(root, dropZone(), place);
  return refresh();
}

/** The last report, so that Back from one of its cases need not make it again. @type {{key: string, leaks?: LeaksView}} */
let lastReport = { key: "" };

/** @param {Route} route */
export async function leaksJob(route) {
  const { root, query, signal } = route;
  const player = query.get("player");
  if (player === null) return choosePlayer(route);
  /** @type {LibraryView} */
  const library = await ask("app/games", { signal });
  const { games } = library;
  const known = (/** @type {number} */ players) =>
    playersIn(library, players).find((it) => it.name === player);
  const players = Number(query.get("players")) || (known(3) && !known(4) ? 3 : 4);
  const key = [
    document.documentElement.lang,
    player,
    players,
    ...games.map((it) => it.checksum),
  ].join();
  const asking = { method: "POST", query: { player, players: String(players) }, signal };
  for await (const line of lastReport.key === key ? [] : askLines("app/leaks", asking)) {
    if (line.type === "error") throw new Error(line.error);
    if (line.leaks) lastReport = { key, leaks: line.leaks };
    else fill(root, progress(t("reviewing-games", line), line.done, line.total));
  }
  if (lastReport.key !== key || !lastReport.leaks) throw new Error(t("offline"));
  const title = (/** @type {string} */ id) =>
    games
      .flatMap((it) =>
        it.id === id ? factsOf(it).filter((fact) => fact !== t("players", { count: players })) : [],
      )
      .join(" · ");
  const leaks = { ...lastReport.leaks, name: known(players)?.label ?? lastReport.leaks.name };
  fill(
    root,
    ...leaksView(leaks, ({ file, seat, step }) => ({
      href: `#/games/${file}/${seat}/${step.id}`,
      title: title(file),
    })),
  );
}

// All evenings: wins, averages and best games, the players, and the history as a file.
import { button, menu } from "../../shared/controls.js";
import { h } from "../../shared/view.js";
import { day, figure, t } from "../../shared/words.js";
import { forgetPlayer, renamePlayer } from "../actions.js";
import { eveningResult, evenings, isPlayed, isSettled, records, unnamedIn } from "../games.js";
import { addressOf } from "../routes.js";
import { state, update } from "../state.js";
import { chart } from "./chart.js";
import { nameForm, table, verdict } from "./controls.js";
import { keeping } from "./keeping.js";
import { variantName } from "./rules.js";
/** @import { Child } from "../../shared/view.js" */
/** @import { Game } from "../types.js" */

const BEST_GAMES = 5;
/** Only the browser app has others' code in it. */
const licences = document.querySelector("link[rel=license]")?.getAttribute("href");

/** @returns {Child} */
export function historyScreen() {
  const all = evenings(state.log)
    .map((games) => games.filter(isPlayed))
    .filter((games) => games.length);
  // An evening belongs to the year in which it began, also on New Year's Eve.
  /** @param {Game[]} games */
  const yearOf = (games) => new Date(games[0].played).getFullYear();
  const years = [...new Set(all.map(yearOf))].reverse();
  const year = years.find((each) => each === state.year);
  const shown = all.filter((games) => !year || yearOf(games) === year);
  const choices = years.map((each) => [String(each), String(each)]);
  return [
    h("h2", {}, t.tabs.history),
    keeping(true),
    years.length > 1 &&
      menu(t.year, String(year ?? ""), [["", t.allYears], ...choices], (value) =>
        update({ year: Number(value) || null }),
      ),
    shown.length ? [statistics(shown.flat()), eveningList(shown)] : h("p", {}, t.noHistory),
    playerList(),
    licences &&
      h("a", { class: "button quiet back", href: licences, target: "_blank" }, t.licences),
  ];
}

/** @param {Game[]} played */
function statistics(played) {
  const games = played.filter(isSettled);
  const players = records(games).sort((a, b) => b.wins - a.wins || b.average - a.average);
  const [open, unnamed] = [played.length - games.length, unnamedIn(games)];
  const rows = players.map(({ name, wins, results, average, best }) => [
    name,
    h("b", {}, wins),
    results.length,
    figure(average),
    figure(best),
  ]);
  return [
    open > 0 && h("p", { class: "alert" }, t.openGames(open)),
    unnamed > 0 && h("p", { class: "alert" }, t.unnamed(unnamed)),
    players.length > 0 && [
      table(t.tabs.history, [t.player, t.winsColumn, t.gamesColumn, t.average, t.best], rows),
      chart(games, players),
      bestGames(players),
    ],
  ];
}

/** @param {ReturnType<typeof records>} players */
function bestGames(players) {
  const items = players
    .flatMap(({ name, results }) => results.map((result) => ({ name, ...result })))
    .sort((a, b) => b.total - a.total)
    .slice(0, BEST_GAMES)
    .map(({ name, game, total }) => {
      const about = [day(game.played), ...(game.variant ? [variantName(game.variant)] : [])];
      const who = h("span", { class: "who" }, name, h("small", {}, about.join(" · ")));
      const points = h("b", { class: "total" }, figure(total));
      return h("li", {}, h("a", { href: addressOf(game) }, who, points));
    });
  return h(
    "section",
    { key: "best" },
    h("h3", {}, t.bestGames),
    h("ol", { class: "card links" }, items),
  );
}

/** @param {Game[][]} shown */
function eveningList(shown) {
  const items = [...shown].reverse().map((games) => {
    const { players, settled, over } = eveningResult(state.log, games[0]);
    const about = h("small", {}, `${day(games[0].played)} · ${t.games(games.length)}`);
    const who = h("span", { class: "who" }, about, verdict(players, settled && over));
    const open = !settled && h("span", { class: "status review" }, t.statuses.review);
    return h("li", { key: games[0].id }, h("a", { href: `#evening/${games[0].id}` }, who, open));
  });
  return h(
    "section",
    { key: "evenings" },
    h("h3", {}, t.evenings),
    h("ol", { class: "card links" }, items),
  );
}

function playerList() {
  const { games, players } = state.log;
  const playing = new Set(games.flatMap((game) => game.sheets.map((sheet) => sheet.player)));
  // Not keyed by name: a renamed player's field stays the same one, and keeps the focus.
  const forms = players.map((player) =>
    h(
      "div",
      {},
      nameForm(t.nameOf(player), player, (name) => renamePlayer(player, name)),
      !playing.has(player) &&
        button(t.forget(player), () => forgetPlayer(player), { class: "quiet" }),
    ),
  );
  return (
    forms.length > 0 &&
    h("details", { key: "players", class: "card" }, h("summary", {}, t.renamePlayers), forms)
  );
}

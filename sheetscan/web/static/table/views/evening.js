// One evening: its games, and each player's running total.
import { button } from "../../shared/controls.js";
import { h } from "../../shared/view.js";
import { day, figure, t } from "../../shared/words.js";
import { endEvening } from "../actions.js";
import {
  awaitsPhoto,
  eveningOf,
  isPlayed,
  eveningResult,
  isSettled,
  ranking,
  unnamedIn,
} from "../games.js";
import { addressOf } from "../routes.js";
import { state } from "../state.js";
import { table, verdict } from "./controls.js";
import { keeping } from "./keeping.js";
/** @import { Child } from "../../shared/view.js" */
/** @import { Game } from "../types.js" */

/**
 * @param {Game} shown
 * @returns {Child}
 */
export function eveningScreen(shown) {
  const { games, players, settled, over } = eveningResult(state.log, shown);
  if (!games.length) return [h("h2", {}, t.tabs.evening), h("p", {}, t.noGameTonight)];
  const last = /** @type {Game} */ (
    eveningOf(state.log, shown.id)
      .filter((game) => isPlayed(game) || awaitsPhoto(game))
      .at(-1)
  );
  const unnamed = unnamedIn(games);
  const about = [day(games[0].played), t.games(games.length), !settled && t.notFinal];
  return [
    h(
      "section",
      { class: `winner ${settled ? "settled" : ""}` },
      h("p", {}, about.filter(Boolean).join(" · ")),
      h("h2", {}, verdict(players, settled && over)),
    ),
    unnamed > 0 && h("p", { class: "alert" }, t.unnamed(unnamed)),
    players.length > 0 && [runningTotals(games, players), h("p", { class: "hint" }, t.runningHint)],
    h("ol", { class: "card links" }, games.map(gameLink)),
    h("p", { class: "actions" }, [
      !over && button(t.endEvening, () => endEvening(last), { class: "main" }),
      players.length > 0 &&
        h("a", { class: "button", href: `#share-evening/${games[0].id}` }, t.share),
    ]),
    keeping(false),
  ];
}

/**
 * @param {Game[]} games
 * @param {ReturnType<typeof eveningResult>["players"]} players
 */
function runningTotals(games, players) {
  const rows = players.map(({ name, results, total }) => {
    let sum = 0;
    const cells = games.map((game) => {
      const result = results.find((each) => each.game === game);
      if (!result) return "–";
      sum += result.total;
      const points = figure(result.total) + (isSettled(game) ? "" : "?");
      const star = result.won && h("span", { role: "img", "aria-label": t.won }, "★");
      return [h("span", { class: "game-points" }, star, points), h("small", {}, figure(sum))];
    });
    return [name, h("b", { class: "sum" }, figure(total)), ...cells];
  });
  return table(
    t.runningTotals,
    [t.player, t.total, ...games.map((_, n) => t.gameNumber(n + 1))],
    rows,
  );
}

/**
 * @param {Game} game
 * @param {number} index
 */
function gameLink(game, index) {
  const settled = isSettled(game);
  return h(
    "li",
    { key: game.id },
    h(
      "a",
      { href: addressOf(game) },
      h(
        "span",
        { class: "who" },
        h("small", {}, t.gameNumber(index + 1)),
        verdict(ranking(game), settled),
      ),
      !settled && h("span", { class: "status review" }, t.statuses.review),
    ),
  );
}

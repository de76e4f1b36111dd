// Each player's points in the latest games, as lines.
import { h } from "../../shared/view.js";
import { day, figure, t } from "../../shared/words.js";
/** @import { Game } from "../types.js" */

const GAMES = 20;
/** One for each player, so that the lines differ in more than their colour. */
const SIGNS = ["●", "■", "▲", "◆", "▼", "✚"];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 328, 10, 160];

/**
 * @param {Game[]} all
 * @param {ReturnType<typeof import("../games.js").records>} players
 */
export function chart(all, players) {
  const games = all.slice(-GAMES);
  const lines = players
    .map(({ name, results }) => ({ name, results: results.filter((r) => games.includes(r.game)) }))
    .filter((line) => line.results.length)
    .sort((a, b) => b.results.length - a.results.length)
    .slice(0, SIGNS.length);
  if (!lines.length) return null;
  const totals = lines.flatMap((line) => line.results.map((result) => result.total));
  const step = 10 * Math.ceil((Math.max(...totals) - Math.min(...totals) + 1) / 40);
  const low = Math.floor(Math.min(...totals) / step) * step;
  const high = (Math.floor(Math.max(...totals) / step) + 1) * step;
  /** @param {Game} game */
  const x = (game) => LEFT + ((RIGHT - LEFT) * (games.indexOf(game) + 0.5)) / games.length;
  /** @param {number} total */
  const y = (total) => BOTTOM - ((BOTTOM - TOP) * (total - low)) / (high - low);

  const scale = Array.from({ length: (high - low) / step + 1 }, (_, n) => low + n * step).map(
    (total) => [
      h("line", { x1: LEFT, x2: RIGHT, y1: y(total), y2: y(total) }),
      h("text", { class: "end", x: LEFT - 5, y: y(total) + 4 }, figure(total)),
    ],
  );
  const [first, last] = [day(games[0].played), day(games[games.length - 1].played)];
  const drawn = lines.map(({ results }, n) =>
    h(
      "g",
      { class: `series series-${n}` },
      h("polyline", { points: results.map((r) => `${x(r.game)},${y(r.total)}`).join(" ") }),
      results.map((r) => h("text", { x: x(r.game), y: y(r.total) + 4 }, SIGNS[n])),
    ),
  );
  const spoken = lines.map(
    ({ name, results }) => `${name}: ${results.map((r) => r.total).join(", ")}`,
  );
  const legend = lines.map(({ name }, n) =>
    h("span", {}, h("span", { class: `series-${n}`, "aria-hidden": true }, SIGNS[n]), ` ${name}`),
  );
  return h(
    "section",
    { key: "chart", class: "card chart" },
    h("h3", {}, t.chartTitle(games.length)),
    h(
      "svg",
      { viewBox: "0 0 340 182", role: "img", "aria-label": spoken.join(". ") },
      scale,
      h("text", { x: LEFT, y: 178 }, first),
      last !== first && h("text", { class: "end", x: RIGHT, y: 178 }, last),
      drawn,
    ),
    h("p", { class: "legend" }, legend),
  );
}

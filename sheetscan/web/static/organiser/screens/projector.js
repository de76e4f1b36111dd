// The standings, or a round's seats, filling a screen and turning their own pages.
import { h } from "../../shared/view.js";
import { button, linkButton, table } from "../parts/controls.js";
import { draft, say, seatingOf, state } from "../state.js";
import { missingLines } from "./standings.js";

const PAGE_MS = 10_000;
const ROWS = 12;
/** Widths in letters' heights. The style sheet sizes the letters by the screen's height. */
const [LETTERS_HIGH, LETTER_WIDTH, NUMBER_WIDTH] = [28, 0.62, 2.7];
const LONGEST_NAME = 28;

let timer = { page: -1, id: 0 };

/** @param {string} [round] Its seats are shown instead of the standings. */
export function projectorScreen(round) {
  const seating = seatingOf(Number(round));
  const across = Math.max((LETTERS_HIGH * innerWidth) / innerHeight, LETTERS_HIGH) - 2;
  const lengths = state.event.players.map((name) => name.length);
  const nameWidth = 1 + LETTER_WIDTH * Math.min(Math.max(8, ...lengths), LONGEST_NAME);
  const [header, ...rows] = seating
    ? seats(seating)
    : narrowed(state.event.table, across - nameWidth);
  const fitting = Math.floor(across / (nameWidth + NUMBER_WIDTH * (header.length - 1)));
  const columns = Math.max(Math.min(fitting, Math.ceil(rows.length / ROWS)), 1);
  const pages = Math.max(Math.ceil(rows.length / (ROWS * columns)), 1);
  const [{ turns }, pick] = draft("projector", { turns: 0 });
  const turn = () => state.route[0] === "projector" && pick({ turns: turns + 1 });
  if (timer.page !== turns || !state.drafts.projector) {
    state.drafts.projector = { turns };
    clearTimeout(timer.id);
    timer = { page: turns, id: setTimeout(turn, PAGE_MS) };
  }
  const page = turns % pages;
  const parts = Array.from({ length: columns }, (_, n) => {
    const start = (page * columns + n) * ROWS;
    return h("div", {}, start < rows.length && table([header, ...rows.slice(start, start + ROWS)]));
  });
  const headline = seating
    ? say("{round}: who sits where", { round: state.event.titles[seating.round] })
    : state.event.headline;
  const unsure = state.offline || (!seating && state.event.provisional);
  return h(
    "main",
    { class: "projector" },
    h(
      "div",
      { class: "bar" },
      h("h1", {}, state.event.title),
      h(
        "h2",
        { class: unsure ? "provisional" : null },
        state.offline ? say("Not up to date") : headline,
      ),
    ),
    h("div", { class: "parts" }, parts),
    h(
      "div",
      { class: "bar foot" },
      h(
        "p",
        {},
        !seating && [
          state.event.key,
          h("br"),
          [...missingLines(), ...state.event.adjustments].join(" "),
        ],
      ),
      pages > 1 &&
        button(say("Page {n} of {count}", { n: page + 1, count: pages }), turn, {
          key: "page",
          class: "quiet",
          "data-repeat": "",
        }),
      linkButton(say("Leave"), "#standings", { class: "button quiet" }),
    ),
  );
}

/** @param {{tables: string[][]}} seating */
function seats({ tables }) {
  const rows = tables.flatMap((players, n) => players.map((player) => [String(n + 1), player]));
  return [[say("Table"), say("Player")], ...rows.sort((a, b) => a[1].localeCompare(b[1]))];
}

/**
 * Without the earliest rounds, if they do not all fit.
 * @param {import("../types.js").Table} rows
 * @param {number} room For all columns of numbers.
 */
function narrowed(rows, room) {
  const kept = state.event.first_round_column;
  const over = rows[0].length - 1 - Math.floor(room / NUMBER_WIDTH);
  return over > 0 ? rows.map((row) => [...row.slice(0, kept), ...row.slice(kept + over)]) : rows;
}

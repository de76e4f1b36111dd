// One player in one round: result, seat and attendance.
import { h } from "../../shared/view.js";
import {
  actions,
  asOptions,
  button,
  card,
  folded,
  form,
  hint,
  linkButton,
  menu,
  numberField,
  numberIn,
  playersByName,
  variantOptions,
} from "../parts/controls.js";
import { adjustForm } from "../parts/decisions.js";
import { boxGrid } from "../parts/sheet.js";
import { decide } from "../server.js";
import { address, keptDraft, mayDecide, seatingOf, state, tableOf } from "../state.js";

/**
 * @param {string} number
 * @param {string} player
 */
export function playerScreen(number, player = "") {
  const [round, table] = [Number(number), tableOf(player, Number(number))];
  /** @type {any[]} */
  const sheets = state.review.sheets.filter(
    (/** @type {any} */ each) => each.player === player && each.round === round,
  );
  const hasResult = sheets.some((each) => each.counts);
  const sheetLink = (/** @type {any} */ { id, total, state }) =>
    linkButton(
      `Sheet #${id}: ${state === "void" ? "void" : `${total} points`}`,
      address("sheet", id),
    );
  return [
    h("h2", {}, `${player}, round ${round}${table ? `, table ${table}` : ""}`),
    card(
      "Result",
      actions(sheets.map(sheetLink)),
      mayDecide() &&
        !hasResult && [
          totalForm(player, round),
          folded("Enter the crosses instead", marksForm(player, round)),
        ],
      mayDecide() && folded("Adjust the points", adjustForm(player, round)),
    ),
    mayDecide() && seatingOf(round) && seatCard(player, round),
    mayDecide() && !hasResult && awayCard(player, round),
  ];
}

/** @typedef {(player: string, round: number) => import("../../shared/view.js").Child} Part */

/** @type {Part} */
const tableField = (player, round) => !tableOf(player, round) && numberField("Table", "table");

/** @type {Part} */
const totalForm = (player, round) =>
  form(
    "Enter total",
    ({ total, table }) =>
      decide("enter", { player, round, table: numberIn(table), points: Number(total) }),
    numberField("Total", "total", { min: -20, required: true }),
    tableField(player, round),
  );

/** @type {Part} */
function marksForm(player, round) {
  const { variants } = state.review.settings;
  const usual = `${variants[round] ?? variants.all ?? "classic"} `;
  const start = variantOptions().find(([value]) => value.startsWith(usual))?.[0];
  const [picked, pick] = keptDraft(`marks ${round} ${player}`, { variant: start, marked: [] });
  const [variant, letter] = picked.variant.split(" ");
  /** @type {any[][]} */
  const lines = state.setup.variants[variant].lines;
  const marked = lines
    .flatMap((line) => line.map(({ id }) => id))
    .filter((id) => picked.marked.includes(id));
  /** @type {(box: string, crossed: boolean) => void} */
  const toggle = (box, crossed) =>
    pick({ marked: crossed ? [...marked, box] : marked.filter((other) => other !== box) });
  return form(
    "Enter this sheet",
    async ({ table }) => {
      const place = { player, round, table: numberIn(table) };
      if (await decide("enter", { ...place, marked, variant, letter: letter || null })) pick(null);
    },
    menu("Variant", "variant", variantOptions(), {
      start,
      onchange: (/** @type {any} */ { target }) => pick({ variant: target.value }),
    }),
    tableField(player, round),
    h("div", { class: "whole" }, boxGrid(lines, marked, toggle)),
  );
}

/** @type {Part} */
function seatCard(player, round) {
  const own = tableOf(player, round);
  /** @type {string[][]} */
  const tables = [...seatingOf(round).tables, []];
  /** @type {[number, string][]} */
  const places = tables.map((table, n) => [
    n + 1,
    table.length ? `Table ${n + 1}, with ${table.length}` : "A new table",
  ]);
  const others = playersByName().filter((other) => tableOf(other, round) !== own);
  return card(
    "Seat",
    others.length > 0 &&
      form(
        "Swap seats",
        ({ other }) => decide("seats", { round, player, other }),
        menu("Swap with", "other", asOptions(others)),
      ),
    form(
      own ? "Move" : "Give a seat",
      ({ table }) => decide("seats", { round, player, table: Number(table) }),
      menu(
        "Seat at",
        "table",
        places.filter(([number]) => number !== own),
      ),
    ),
    hint("Players keep their printed sheets, whichever table these name."),
  );
}

/** @type {Part} */
function awayCard(player, round) {
  const say = (/** @type {string} */ action) => () =>
    decide("attendance", { action, player, round });
  return card(
    "Not playing?",
    actions(
      button("Absent in this round only", say("absent")),
      button("Absent from this round on", say("withdraw")),
    ),
  );
}

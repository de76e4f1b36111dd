// One player in one round: result, seat and attendance.
import { boxesCard } from "../../shared/sheet/boxes.js";
import { boxesOf } from "../../shared/sheet/picture.js";
import { h } from "../../shared/view.js";
import {
  actions,
  asOptions,
  button,
  card,
  folded,
  form,
  hint,
  menu,
  numberField,
  numberIn,
  playersByName,
  variantOptions,
} from "../parts/controls.js";
import { adjustForm } from "../parts/decisions.js";
import { sheetList } from "../parts/sheet.js";
import { decide } from "../server.js";
import { keptDraft, mayDecide, say, seatingOf, state, tableOf } from "../state.js";

/**
 * @param {string} number
 * @param {string} player
 */
export function playerScreen(number, player = "") {
  const [round, table] = [Number(number), tableOf(player, Number(number))];
  const sheets = state.review.sheets.filter(
    (each) => each.player === player && each.round === round,
  );
  const hasResult = sheets.some((each) => each.counts);
  const title = state.event.titles[round] ?? say("Round {n}", { n: round });
  return [
    h(
      "h2",
      {},
      [player, title, table && say("table {n}", { n: table })].filter(Boolean).join(", "),
    ),
    card(
      say("Result"),
      sheetList(sheets),
      mayDecide() &&
        !hasResult && [
          totalForm(player, round),
          folded(say("Enter the crosses instead"), marksForm(player, round)),
        ],
      mayDecide() && folded(say("Adjust the points"), adjustForm(player, round)),
    ),
    mayDecide() && seatingOf(round) && seatCard(player, round),
    mayDecide() && !hasResult && awayCard(player, round),
  ];
}

/** @typedef {(player: string, round: number) => import("../../shared/view.js").Child} Part */

/** @type {Part} */
const tableField = (player, round) => !tableOf(player, round) && numberField(say("Table"), "table");

/** @type {Part} */
const totalForm = (player, round) =>
  form(
    say("Enter total"),
    ({ total, table }) =>
      decide("enter", { player, round, table: numberIn(table), points: Number(total) }),
    numberField(say("Total"), "total", { min: -20, required: true }),
    tableField(player, round),
  );

/** @type {Part} */
function marksForm(player, round) {
  const { variants } = state.review.settings;
  const usual = `${variants[round] ?? variants.all ?? "classic"} `;
  const start = variantOptions().find(([value]) => value.startsWith(usual))?.[0];
  const [picked, pick] = keptDraft(`marks ${round} ${player}`, {
    variant: start ?? "classic ",
    marked: [""],
  });
  const [variant, letter] = picked.variant.split(" ");
  const judged = structuredClone(state.setup.variants[variant].blank);
  for (const box of boxesOf(judged)) box.crossed = picked.marked.includes(box.id);
  const marked = boxesOf(judged).flatMap((box) => (box.crossed ? box.id : []));
  /** @type {import("../../shared/sheet/types.js").Replies["box"]} */
  const box = ({ id }, crossed) =>
    pick({ marked: crossed ? [...marked, id] : marked.filter((other) => other !== id) });
  return form(
    say("Enter this sheet"),
    async ({ table }) => {
      const place = { player, round, table: numberIn(table) };
      if (await decide("enter", { ...place, marked, variant, letter: letter || null })) pick(null);
    },
    menu(say("Variant"), "variant", variantOptions(), {
      start,
      onchange: (/** @type {import("../types.js").Typed} */ { target }) =>
        pick({ variant: target.value }),
    }),
    tableField(player, round),
    h(
      "div",
      { class: "whole" },
      boxesCard({ judged: { ...judged, questions: [] }, picture: null, replies: { box } }),
    ),
  );
}

/** @type {Part} */
function seatCard(player, round) {
  const own = tableOf(player, round);
  /** @type {string[][]} */
  const tables = [...(seatingOf(round)?.tables ?? []), []];
  /** @type {[number, string][]} */
  const places = tables.map((table, n) => [
    n + 1,
    table.length
      ? say("Table {n}, with {count}", { n: n + 1, count: table.length })
      : say("A new table"),
  ]);
  const others = playersByName().filter((other) => tableOf(other, round) !== own);
  return card(
    say("Seat"),
    others.length > 0 &&
      form(
        say("Swap seats"),
        ({ other }) => decide("seats", { round, player, other }),
        menu(say("Swap with"), "other", asOptions(others)),
      ),
    form(
      own ? say("Move") : say("Give a seat"),
      ({ table }) => decide("seats", { round, player, table: Number(table) }),
      menu(
        say("Seat at"),
        "table",
        places.filter(([number]) => number !== own),
      ),
    ),
    hint(say("Players keep their printed sheets, whichever table these name.")),
  );
}

/** @type {Part} */
function awayCard(player, round) {
  const tell = (/** @type {string} */ action) => () =>
    decide("attendance", { action, player, round });
  return card(
    say("Not playing?"),
    actions(
      button(say("Absent in this round only"), tell("absent")),
      button(say("Absent from this round on"), tell("withdraw")),
      button(say("Remove from the event"), tell("remove")),
    ),
  );
}

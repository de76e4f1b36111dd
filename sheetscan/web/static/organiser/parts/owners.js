// The form that gives each sheet of one photo to a player. It starts with the best guesses.
import { h } from "../../shared/view.js";
import { keptDraft, say, seatingOf, state, tableOf } from "../state.js";
import {
  field,
  folded,
  form,
  hint,
  numberField,
  numberIn,
  playerList,
  playersByName,
} from "./controls.js";
import { paper, wholePhoto } from "./sheet.js";
/** @import { Place, Result, Typed } from "../types.js" */

/**
 * @param {Result[]} entries
 * @param {(owners: object) => unknown} send It answers whether that worked.
 * @param {string} action
 */
export function ownersForm(entries, send, action) {
  const [first] = entries;
  const start = first.guess ?? first;
  // Picks are stale once somebody has filed the sheet.
  const [picked, pick] = keptDraft(`owners ${first.id} ${first.source} ${first.title}`, {
    round: start.round ?? state.event.seatings.at(-1)?.round ?? null,
    table: start.table,
    players: Object.fromEntries(entries.map((each) => [each.id, (each.guess ?? each).player])),
  });
  const { round, players } = picked;
  const seated = Object.values(players).map((player) => tableOf(player, round));
  const table = seated.find(Boolean) ?? picked.table;
  /** @type {(id: number, player: string) => void} */
  const pickPlayer = (id, player) =>
    pick({ players: withTheLast({ ...players, [id]: player || null }, id, round) });
  const submit = async () => {
    const typed = seatingOf(round) && seated.every(Boolean) ? null : picked.table;
    if (await send({ round, table: typed, players })) pick(null);
  };
  const several = entries.length > 1;
  const rows = entries.map((entry) => {
    const { id, total, guess, signed } = entry;
    const label = several
      ? say("Player of sheet #{n} ({total} points)", { n: id, total })
      : say("Player");
    const choose = (/** @type {string} */ name) => pickPlayer(id, name);
    const src = `../page/sheets/${id}/name`;
    return h(
      "div",
      { key: id, class: "owner" },
      signed &&
        h("img", { class: "name", src, width: 480, height: 120, alt: say("The written name") }),
      playerChoice(label, { round, table, player: players[id] }, choose, !several),
      guess?.why && guess.player === players[id] && hint(say("A guess: {why}", { ...guess })),
      several && [
        !signed && paper(entry, false),
        folded(say("Where in the photo?"), signed && paper(entry, false), wholePhoto(id)),
      ],
    );
  });
  /** @param {"round" | "table"} part */
  const oninput =
    (part) =>
    (/** @type {Typed} */ { target }) =>
      pick({ [part]: numberIn(target.value) });
  return form(
    action,
    submit,
    numberField(say("Round"), "round", { value: round, required: true, oninput: oninput("round") }),
    !seated.every(Boolean) &&
      numberField(say("Table"), "table", { value: picked.table, oninput: oninput("table") }),
    h("div", { class: "owners" }, rows),
  );
}

/**
 * The last sheet gets the last player who lacks one at that table.
 * @param {Record<string, string | null>} players
 * @param {number} chosen
 * @param {number | null} round
 */
function withTheLast(players, chosen, round) {
  const table = tableOf(players[chosen], round);
  const open = Object.keys(players).filter((id) => !players[id]);
  const left = state.event.missing
    .filter((each) => table && each.round === round && each.table === table)
    .filter(({ player }) => !Object.values(players).includes(player));
  return open.length === 1 && left.length === 1
    ? { ...players, [open[0]]: left[0].player }
    : players;
}

/**
 * With a roster, a menu that starts with those who sat at the table.
 * @param {string} label
 * @param {Place} place
 * @param {(player: string) => void} choose
 * @param {boolean} required
 */
function playerChoice(label, { round, table, player: value }, choose, required) {
  const oninput = (/** @type {Typed} */ { target }) => choose(target.value);
  if (!state.event.has_roster) {
    return [field(label, label, { value, required, oninput, list: "players" }), playerList()];
  }
  const seated = seatingOf(round)?.tables[(table ?? 0) - 1] ?? [];
  const missing = new Set(state.event.missing.map((each) => each.round === round && each.player));
  const others = playersByName().filter((player) => !seated.includes(player));
  const groups = Object.entries({
    [say("At table {n}", { n: table })]: seated,
    [say("Sheet missing")]: others.filter((player) => missing.has(player)),
    [say("Others")]: others.filter((player) => !missing.has(player)),
  }).filter(([, players]) => players.length);
  const options = groups.map(([title, players]) =>
    h(
      "optgroup",
      { key: title, label: title },
      players.map((name) => h("option", { key: name, value: name }, name)),
    ),
  );
  const none = h("option", { value: "" }, say("Choose…"));
  return h(
    "label",
    { key: label },
    label,
    h("select", { value, required, oninput }, none, options),
  );
}

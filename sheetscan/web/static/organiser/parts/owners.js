// The form that gives each sheet of one photo to a player.
import { h } from "../../shared/view.js";
import { keptDraft, seatingOf, state, tableOf } from "../state.js";
import {
  field,
  folded,
  form,
  numberField,
  numberIn,
  playerList,
  playersByName,
} from "./controls.js";
import { paper, wholePhoto } from "./sheet.js";

/**
 * @param {any[]} entries
 * @param {(owners: {round: number, table: number | null, players: object}) => unknown} send
 *   It answers whether that worked.
 * @param {string} [action]
 */
export function ownersForm(entries, send, action = "Assign") {
  const [first] = entries;
  // Picks are stale once somebody has filed the sheet.
  const [picked, pick] = keptDraft(`owners ${first.id} ${first.source} ${first.title}`, {
    round: first.round ?? state.event.seatings.at(-1)?.round ?? null,
    table: first.table,
    ...Object.fromEntries(entries.map((entry) => [entry.id, entry.player ?? ""])),
  });
  /** @type {(id: number, player: string) => void} */
  const pickPlayer = (id, player) =>
    pick({ [id]: player, table: tableOf(player, picked.round) ?? picked.table });
  const pickRound = (/** @type {number | null} */ round) =>
    pick({ round, table: tableOf(picked[first.id], round) ?? picked.table });
  const submit = async () => {
    const players = Object.fromEntries(entries.map(({ id }) => [id, picked[id] || null]));
    if (await send({ round: picked.round, table: picked.table, players })) pick(null);
  };
  const several = entries.length > 1;
  const rows = entries.map((entry) => {
    const label = several ? `Player of sheet #${entry.id} (${entry.total} points)` : "Player";
    const choice = playerChoice(
      label,
      picked[entry.id],
      picked,
      (name) => pickPlayer(entry.id, name),
      !several,
    );
    const where = folded("Where in the photo?", wholePhoto(entry));
    return several
      ? h("div", { key: entry.id, class: "owner" }, choice, paper(entry, false), where)
      : choice;
  });
  return form(
    action,
    submit,
    numberField("Round", "round", {
      value: picked.round,
      required: true,
      oninput: (/** @type {any} */ { target }) => pickRound(numberIn(target.value)),
    }),
    numberField("Table", "table", {
      value: picked.table,
      oninput: (/** @type {any} */ { target }) => pick({ table: numberIn(target.value) }),
    }),
    h("div", { class: "owners" }, rows),
  );
}

/**
 * With a roster, a menu that starts with those who sat at the table.
 * @param {string} label
 * @param {string} value
 * @param {{round: number, table: number}} place
 * @param {(player: string) => void} choose
 * @param {boolean} required
 */
function playerChoice(label, value, { round, table }, choose, required) {
  const oninput = (/** @type {any} */ { target }) => choose(target.value);
  if (!state.event.has_roster) {
    return [field(label, label, { value, required, oninput, list: "players" }), playerList()];
  }
  /** @type {string[]} */
  const seated = seatingOf(round)?.tables[table - 1] ?? [];
  const missing = new Set(
    state.event.missing.map((/** @type {any} */ each) => each.round === round && each.player),
  );
  const others = playersByName().filter((player) => !seated.includes(player));
  const groups = Object.entries({
    [`At table ${table}`]: seated,
    "Sheet missing": others.filter((player) => missing.has(player)),
    Others: others.filter((player) => !missing.has(player)),
  }).filter(([, players]) => players.length);
  const options = groups.map(([title, players]) =>
    h(
      "optgroup",
      { key: title, label: title },
      players.map((name) => h("option", { key: name, value: name }, name)),
    ),
  );
  const select = h(
    "select",
    { value, required, oninput },
    h("option", { value: "" }, "Choose…"),
    options,
  );
  return h("label", { key: label }, label, select);
}

// The whole history as one file, out and in. docs/phone.md describes it.
import { changeLog, reporting } from "./changes.js";
import { download, fileField } from "./files.js";
import { isPlayed, knownAs, now } from "./games.js";
import { Problem } from "./problems.js";
import { state, update } from "./state.js";
import { FORMAT } from "./storage.js";
import { t } from "../shared/words.js";
/** @import { Game, Log } from "./types.js" */

const KIND = "sheetscan history";
const MOST_BYTES = 200_000_000;

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {Check} */
const id = (value) => text(value) && /^[a-z0-9-]+$/i.test(value);
/** @type {Check} */
const flag = (value) => typeof value === "boolean";
/** @type {Check} */
const time = (value) => text(value) && !Number.isNaN(Date.parse(value));
/** @type {(check: Check) => Check} */
const orNull = (check) => (value) => value === null || check(value);
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {(checks: Record<string, Check>) => Check} */
const having = (checks) => (value) =>
  value instanceof Object && Object.entries(checks).every(([key, check]) => check(value[key]));

const isSheet = having({
  id,
  player: orNull(text),
  record: orNull(having({ marked: listOf(text) })),
  picture: orNull(id),
  answers: (answers) => answers instanceof Object && Object.values(answers).every(flag),
  reading: orNull(text),
  letter: orNull(text),
  standing: listOf(text),
  checked: flag,
  total: Number.isInteger,
  status: (status) => ["ok", "illegal", "review"].includes(status),
});
const isGame = having({
  id,
  played: time,
  changed: time,
  variant: orNull(text),
  lockAfter: orNull(Number.isInteger),
  complete: flag,
  sheets: listOf(isSheet),
  unread: listOf(id),
});
const isHistory = having({ players: listOf(text), games: listOf(isGame) });

/** @type {HTMLInputElement} */
let field;

export function listenForHistories() {
  field = fileField("history-file", ([file]) => reporting(importHistory(file)));
  field.accept = ".json,application/json";
}

export const askForHistory = () => field.click();

export function exportHistory() {
  const { players, games } = state.log;
  const history = { kind: KIND, format: FORMAT, players, games: games.filter(isPlayed) };
  const name = `sheetscan-${now().slice(0, 10)}.json`;
  download(new File([JSON.stringify(history)], name, { type: "application/json" }));
  update({ problem: null, notice: t.saved(name) });
}

/** @param {File} file */
async function importHistory(file) {
  const json = file.size < MOST_BYTES ? new Response(file).json() : Promise.resolve(null);
  const history = await json.catch(() => null);
  if (history?.kind !== KIND) throw new Problem("not-a-history");
  if (history.format > FORMAT) throw new Problem("newer-file");
  if (history.format !== FORMAT || !isHistory(history)) throw new Problem("damaged-history");
  await changeLog((log) => merged(log, history));
}

/**
 * Nothing is removed. Of two copies of a game, the one that was changed last is kept.
 * @param {Log} log
 * @param {{players: string[], games: Game[]}} history
 */
function merged(log, history) {
  const players = [...log.players];
  /** @param {string} typed */
  const adopt = (typed) => {
    const name = knownAs(players, typed);
    if (name && !players.includes(name)) players.push(name);
    return name || null;
  };
  history.players.forEach(adopt);
  const games = new Map(log.games.map((game) => [game.id, game]));
  let count = 0;
  for (const game of history.games) {
    const here = games.get(game.id);
    if (here && Date.parse(here.changed) >= Date.parse(game.changed)) continue;
    const sheets = game.sheets.map((sheet) => ({ ...sheet, player: adopt(sheet.player ?? "") }));
    games.set(game.id, { ...game, sheets });
    count++;
  }
  if (count || players.length > log.players.length) {
    return { label: t.imported(count), log: { ...log, games: [...games.values()], players } };
  }
  update({ problem: null, notice: t.nothingNew });
  return null;
}

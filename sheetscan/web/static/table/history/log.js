// The games and players that the facts describe.
import { knownAs } from "./players.js";
import { merged } from "./facts.js";
import { twins } from "./twins.js";
/** @import { Fact, Facts, Game, Log, Sheet } from "../types.js" */

/** @typedef {Map<string, Record<string, any>>} Things Their fields, by id. */

/** @type {(a: string, b: string) => number} The same in every language. */
const byText = (a, b) => (a < b ? -1 : Number(a > b));

/**
 * @param {Facts} facts
 * @param {string} [open] The sheet on the screen, which is there even before its first cross.
 * @returns {Log}
 */
export function logOf(facts, open) {
  const apart = gather(facts, open, new Map());
  const same = twins(apart.games);
  if (!same.size) return apart;
  /** @param {any} id */
  const first = (id) => same.get(id) ?? id;
  const joined = [...facts.values()].map(([key, value, time]) => {
    const [kind, id, ...rest] = key.split("/");
    const path = kind === "game" || kind === "sheet" ? [kind, first(id), ...rest].join("/") : key;
    const refers = /^current$|\/(game|sheet)$/.test(key);
    return /** @type {Fact} */ ([path, refers ? first(value) : value, time]);
  });
  return gather(merged(new Map(), joined), open, same);
}

/**
 * All that a sheet's total rests on. A stored total with another basis is out of date.
 * @param {Pick<Game, "variant" | "usual" | "lockAfter" | "complete">} game
 * @param {Sheet} sheet
 */
export function basisOf({ variant, usual, lockAfter, complete }, sheet) {
  const { scans, answers, reading, letter, standing, checked } = sheet;
  const said = [answers, reading, letter, standing, checked];
  return JSON.stringify([variant, usual, lockAfter, complete, scans.map(({ id }) => id), said]);
}

/**
 * @param {Facts} facts
 * @param {string | undefined} open
 * @param {Map<string, string>} same
 * @returns {Log}
 */
function gather(facts, open, same) {
  /** @type {Record<string, Things>} */
  const things = { game: new Map(), sheet: new Map(), scan: new Map(), unread: new Map() };
  const listed = [];
  for (const [key, value] of facts.values()) {
    const [kind, id, field, item] = key.split("/");
    if (kind === "listed" && value) listed.push(key.slice("listed/".length));
    if (!(kind in things) || value === null) continue;
    if (!things[kind].has(id)) things[kind].set(id, { id, ids: [id] });
    const thing = /** @type {Record<string, any>} */ (things[kind].get(id));
    thing[field] = item ? [...(thing[field] ?? []), [item, value]].sort() : value;
  }
  for (const [id, first] of same) (things.game.get(first) ?? things.sheet.get(first))?.ids.push(id);

  /** @type {Map<string, Game>} */
  const games = new Map();
  for (const { played, deleted, ...fields } of things.game.values()) {
    if (played && !deleted) games.set(fields.id, gameFrom({ played, ...fields }));
  }
  for (const { id, sheet, read } of things.scan.values()) {
    const paper = read && things.sheet.get(sheet);
    if (paper) paper.scans = [...(paper.scans ?? []), { ...read, id }];
  }
  const shown = [...things.sheet.values()]
    .filter(({ game, removed }) => games.has(game) && !removed)
    .filter(({ id, draft, answers, player, scans }) => {
      return !draft || id === open || answers || player || scans;
    })
    .sort((a, b) => (a.added ?? 0) - (b.added ?? 0) || byText(a.id, b.id));

  const names = new Map();
  const ids = new Set([...listed, ...shown.flatMap((sheet) => sheet.player ?? [])]);
  for (const id of [...ids].sort()) {
    names.set(id, knownAs([...names.values()], facts.get(`name/${id}`)?.[1] ?? id.split("\n")[0]));
  }
  for (const fields of shown) {
    const game = /** @type {Game} */ (games.get(fields.game));
    const first = things.scan.get(fields.id)?.read;
    game.sheets.push(sheetFrom({ ...fields, first, player: names.get(fields.player) }, game));
  }
  for (const { id, game, sheet } of [...things.unread.values()].sort((a, b) =>
    byText(a.id, b.id),
  )) {
    const unreadIn = games.get(game);
    if (!unreadIn?.sheets.some((each) => each.id === sheet)) unreadIn?.unread.push(id);
  }
  return {
    games: [...games.values()].sort(
      (a, b) => Date.parse(a.played) - Date.parse(b.played) || byText(a.id, b.id),
    ),
    players: [...new Set(names.values())],
    names,
    current: facts.get("current")?.[1] ?? "",
    facts,
  };
}

/**
 * @param {Record<string, any>} fields
 * @returns {Game}
 */
function gameFrom({ id, ids, played, ...fields }) {
  const { variant = null, usual = null, lockAfter = null, device = null } = fields;
  const { complete = false, ends = false, apart = false } = fields;
  const rules = { variant, usual, lockAfter, complete };
  return { id, ids, played, device, ...rules, ends, apart, sheets: [], unread: [] };
}

/** @param {[string, boolean][]} [items] */
const ticked = (items = []) => items.flatMap(([item, value]) => (value ? [item] : []));

/**
 * @param {Record<string, any>} fields
 * @param {Game} game
 */
function sheetFrom({ id, ids, first, result, ...fields }, game) {
  const { player = null, reading = null, letter = null } = fields;
  const { checked = false, boxByBox = false } = fields;
  /** @type {Sheet["scans"]} */
  const scans = fields.scans ?? [];
  /** @type {Sheet} */
  const sheet = {
    ...{ id, ids, player, reading, letter, checked, boxByBox },
    scans: scans.sort((a, b) => a.taken - b.taken || byText(a.id, b.id)),
    firstMarks: (first ?? scans[0])?.record.marked ?? ticked(fields.answers),
    answers: Object.fromEntries(fields.answers ?? []),
    standing: ticked(fields.standing),
    unlike: ticked(fields.unlike),
    total: result?.total ?? 0,
    status: "review",
    judged: false,
  };
  const judged = result?.basis === basisOf(game, sheet);
  return judged ? { ...sheet, status: result.status, judged } : sheet;
}

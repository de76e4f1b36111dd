// Games, evenings and players, as plain values. Points and rules are the scorer's business.
import { t } from "../shared/words.js";
import { under } from "./history/facts.js";
import { state } from "./state.js";
/** @import { Changes, Game, Log, Sheet } from "./types.js" */

/** A longer break between two games starts a new evening. Midnight does not. */
const BREAK_MS = 6 * 3600 * 1000;

/** `crypto.randomUUID` is missing on the plain HTTP of a home network. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

export const now = () => new Date().toISOString();

/** @type {(log: Log, id: string | null) => Game | undefined} */
export const gameIn = (log, id) => log.games.find(({ ids }) => id && ids.includes(id));

/** @param {Game} game */
export const isOver = (game) => game.ends || Date.now() - Date.parse(game.played) > BREAK_MS;

/** @param {Game} game */
export const isPlayed = (game) => game.sheets.length + game.unread.length > 0;

/**
 * Whether a photo of it waits or has failed.
 * @param {Game} game
 */
export const awaitsPhoto = (game) =>
  state.photos.some((photo) => game.ids.includes(photo.game ?? state.log.current));

/** @param {Game} game */
export const isSettled = (game) =>
  !game.unread.length && !awaitsPhoto(game) && game.sheets.every((s) => s.status !== "review");

/**
 * The changes that start a game. A house rule stays for good. A chosen variant is expected for
 * the rest of the evening, but does not overrule what a sheet looks like.
 * @param {Game} [before]
 * @returns {Changes}
 */
export function newGame(before) {
  const id = newId();
  const fields = {
    played: now(),
    device: state.facts.get("device")?.[1] ?? id,
    usual: before && !isOver(before) ? (before.variant ?? before.usual) : null,
    lockAfter: before?.lockAfter ?? null,
  };
  const set = Object.entries(fields).filter(([, value]) => value !== null);
  return { ...under(`game/${id}`, Object.fromEntries(set)), device: fields.device, current: id };
}

/**
 * @param {Game} game
 * @param {Sheet} sheet
 */
export const nameOf = (game, sheet) =>
  sheet.player ?? t.sheetNumber(game.sheets.indexOf(sheet) + 1);

/**
 * Oldest first. The game that is being played is among them, even before its first sheet.
 * @param {Log} log
 */
export function evenings(log) {
  /** @type {Game[][]} */
  const all = [];
  let last = -Infinity;
  for (const game of log.games) {
    if (!isPlayed(game) && !awaitsPhoto(game) && game.id !== log.current) continue;
    if (Date.parse(game.played) - last > BREAK_MS) all.push([]);
    all[all.length - 1].push(game);
    last = game.ends ? -Infinity : Date.parse(game.played);
  }
  return all;
}

/**
 * @param {Log} log
 * @param {string} id A game's.
 */
export const eveningOf = (log, id) =>
  evenings(log).find((games) => games.some((game) => game.id === id)) ?? [];

/**
 * @param {Log} log
 * @param {Game} game
 */
export function titleOf(log, game) {
  const games = eveningOf({ ...log, current: game.id }, game.id);
  return t.gameNumber(games.findIndex((each) => each.id === game.id) + 1);
}

/**
 * Best first. Equal totals share a rank.
 * @template {{total: number}} T
 * @param {T[]} entries
 */
export function ranked(entries) {
  return entries
    .map((entry) => ({ ...entry, rank: 1 + entries.filter((e) => e.total > entry.total).length }))
    .sort((a, b) => a.rank - b.rank);
}

/** @param {Game} game */
export const ranking = (game) =>
  ranked(game.sheets.map((sheet) => ({ sheet, name: nameOf(game, sheet), total: sheet.total })));

/**
 * Each named player's sheets in these games, and what they add up to.
 * A win needs an opponent, and a game without open questions.
 * @param {Game[]} games
 */
export function records(games) {
  /** @type {Map<string, {game: Game, total: number, won: boolean}[]>} */
  const byPlayer = new Map();
  for (const game of games) {
    for (const { sheet, total, rank } of ranking(game)) {
      if (sheet.player === null) continue;
      const won = rank === 1 && game.sheets.length > 1 && isSettled(game);
      if (!byPlayer.has(sheet.player)) byPlayer.set(sheet.player, []);
      byPlayer.get(sheet.player)?.push({ game, total, won });
    }
  }
  return [...byPlayer].map(([name, results]) => {
    const total = results.reduce((sum, result) => sum + result.total, 0);
    const best = Math.max(...results.map((result) => result.total));
    const wins = results.filter((result) => result.won).length;
    return { name, results, total, best, wins, average: total / results.length };
  });
}

/** @param {Game[]} games */
export const unnamedIn = (games) =>
  games.flatMap((game) => game.sheets).filter((sheet) => sheet.player === null).length;

/**
 * @param {Log} log
 * @param {Game} game Any game of the evening.
 */
export function eveningResult(log, game) {
  const all = eveningOf(log, game.id);
  const games = all.filter(isPlayed);
  const settled = all.every(isSettled) && !unnamedIn(games);
  const over = !all.some((each) => each.id === log.current);
  return { games, players: ranked(records(games)), settled, over };
}

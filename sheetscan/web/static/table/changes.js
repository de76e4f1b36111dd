// The only way in which the history changes. A change is judged, stored and then shown, or else
// it does not happen and the page says so. Changes take turns, and each can be undone.
import { inOrder, isOver, isPlayed, nameOf, newGame, now } from "./games.js";
import { judged } from "./judging.js";
import { keepPicture } from "./pictures.js";
import { explain, Problem } from "./problems.js";
import { state, update } from "./state.js";
import * as storage from "./storage.js";
import { figure, t } from "../shared/words.js";
/** @import { Game, Log, Picture, Step } from "./types.js" */

const UNDO_STEPS = 50;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** The games that the storage has refused so far. */
const unsaved = new Set();
/** Counts the times that the scorer was away. */
let outages = 0;

/**
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const outagesBefore = outages;
  update({ waiting: state.waiting + 1 });
  const turn = queue.then(async () => {
    try {
      // A tap that waited behind a failed one must not take effect later, unseen.
      if (outages !== outagesBefore) throw new Problem("offline");
      return await work();
    } catch (error) {
      if (error instanceof Problem && error.passes && outages === outagesBefore) outages++;
      throw error;
    } finally {
      update({ waiting: state.waiting - 1 });
    }
  });
  queue = turn.catch(() => {});
  return turn;
}

/**
 * Whether it worked. If not, the page says why.
 * @param {Promise<unknown>} change
 */
export async function reporting(change) {
  try {
    await change;
    return true;
  } catch (error) {
    update({ problem: `${t.notChanged} ${explain(error)}` });
    return false;
  }
}

/** @param {Log} log */
const gamesById = (log) => new Map(log.games.map((game) => [game.id, game]));

/**
 * The step that leads from `after` back to `before`.
 * @param {string} label
 * @param {Log} before
 * @param {Log} after
 * @returns {Step}
 */
function stepBack(label, before, after) {
  const [old, fresh] = [gamesById(before), gamesById(after)];
  const ids = [...old.keys(), ...fresh.keys()].filter((id) => old.get(id) !== fresh.get(id));
  const games = Object.fromEntries(ids.map((id) => [id, old.get(id) ?? null]));
  return { label, games, players: before.players, current: before.current };
}

/**
 * @param {Log} log
 * @param {Step[]} undo
 * @param {Step[]} redo
 * @param {Record<string, Picture>} [pictures]
 */
async function commit(log, undo, redo, pictures = {}) {
  log = { ...log, games: inOrder(log.games) };
  const games = gamesById(log);
  for (const id of Object.keys(stepBack("", state.log, log).games)) unsaved.add(id);
  const changed = Object.fromEntries([...unsaved].map((id) => [id, games.get(id) ?? null]));
  // A full or forbidden storage does not stop the game: the page warns, and can still export.
  const unstored = await storage.save(log, undo, changed, pictures).then(() => null, explain);
  if (!unstored) unsaved.clear();
  for (const [id, picture] of Object.entries(pictures)) keepPicture(id, picture);
  update({ log, undo, redo, unstored, problem: null, notice: null });
}

/**
 * @param {string} label
 * @param {Log} log
 * @param {Record<string, Picture>} [pictures]
 */
const commitStep = (label, log, pictures) =>
  commit(log, [...state.undo, stepBack(label, state.log, log)].slice(-UNDO_STEPS), [], pictures);

/**
 * For a change that needs no scorer.
 * @param {(log: Log) => {label: string, log: Log} | null} edit
 */
export const changeLog = (edit) =>
  inTurn(async () => {
    const change = edit(state.log);
    if (change) await commitStep(change.label, change.log);
  });

/**
 * @param {string} id
 * @param {string | (() => string)} label What happened. The changed totals are added to it.
 * @param {(game: Game) => Partial<Game>} edit
 * @param {Record<string, Picture>} [pictures]
 */
export const changeGame = (id, label, edit, pictures) =>
  inTurn(async () => {
    const before = gamesById(state.log).get(id);
    if (!before) throw new Problem("game-gone");
    const edited = { ...before, ...edit(before) };
    if (JSON.stringify(edited) === JSON.stringify(before)) return;
    const game = { ...(await judged(edited)), changed: now() };
    const named = game.sheets.flatMap((sheet) => sheet.player ?? []);
    const players = [...new Set([...state.log.players, ...named])];
    const games = state.log.games.map((each) => (each === before ? game : each));
    const text = withTotals(typeof label === "string" ? label : label(), before, game);
    await commitStep(text, { ...state.log, games, players }, pictures);
  });

/**
 * "Anna: blue 5 crossed (62 → 66)".
 * @param {string} label
 * @param {Game} before
 * @param {Game} after
 */
function withTotals(label, before, after) {
  const moved = after.sheets.flatMap((sheet) => {
    const old = before.sheets.find((each) => each.id === sheet.id)?.total ?? sheet.total;
    const whose = `${nameOf(after, sheet)}: `;
    const text = `${label.startsWith(whose) ? "" : whose}${figure(old)} → ${figure(sheet.total)}`;
    return old === sheet.total ? [] : [text];
  });
  return moved.length ? `${label} (${moved.join(", ")})` : label;
}

/**
 * Takes the last step of one list, and puts its opposite on the other.
 * @param {"undo" | "redo"} way
 */
export const travel = (way) =>
  inTurn(async () => {
    const step = state[way].at(-1);
    if (!step) return;
    const games = [
      ...state.log.games.filter((game) => !Object.hasOwn(step.games, game.id)),
      ...Object.values(step.games).flatMap((game) => game ?? []),
    ];
    const log = { games, players: step.players, current: step.current };
    const [rest, back] = [state[way].slice(0, -1), stepBack(step.label, state.log, log)];
    if (way === "undo") await commit(log, rest, [...state.redo, back]);
    else await commit(log, [...state.undo, back], rest);
  });

/**
 * Stores the totals that today's rules give. That is nobody's change, so it is not a step.
 * @param {Game} game
 */
export const rescore = (game) =>
  inTurn(async () => {
    const fresh = await judged(game);
    const games = state.log.games.map((each) => (each === game ? fresh : each));
    await commit({ ...state.log, games }, state.undo, state.redo);
  });

/** Takes up what is stored, and begins with an empty game after a long break. */
export const resume = () =>
  inTurn(async () => {
    try {
      if (!unsaved.size) {
        const stored = await storage.load();
        const same = JSON.stringify(stored.log) === JSON.stringify(state.log);
        if (!same) update({ ...stored, redo: [] });
      }
    } catch (error) {
      update({ unstored: explain(error) });
    }
    const current = gamesById(state.log).get(state.log.current);
    if (current && (!isOver(current) || state.photos.length)) return;
    const game = newGame(current);
    const games = [...state.log.games.filter(isPlayed), game];
    await commit({ ...state.log, games, current: game.id }, [], []);
  });

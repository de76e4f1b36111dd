// The only way in which the history changes. A change is judged, stored and then shown, or else
// it does not happen and the page says so. Changes take turns, and each can be undone.
import { figure, t } from "../../shared/words.js";
import { gameIn, isOver, isPlayed, nameOf, newGame } from "../games.js";
import { resultsOf } from "../judging.js";
import { keepPicture } from "../pictures.js";
import { explain, Problem } from "../problems.js";
import { state, update } from "../state.js";
import { equal, isNews, merged, stamped } from "./facts.js";
import { logOf } from "./log.js";
import * as storage from "./storage.js";
/** @import { Changes, Fact, Facts, Game, Log, Step } from "../types.js" */

/** @typedef {Parameters<typeof storage.save>[2]} From */

const UNDO_STEPS = 50;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Facts} What the storage is known to hold. */
let stored = new Map();
/** Counts the times that the scorer was away. */
let outages = 0;
let adopted = false;

/**
 * @template T
 * @param {() => Promise<T>} work
 * @param {boolean} [needsScorer]
 */
function inTurn(work, needsScorer = true) {
  const outagesBefore = outages;
  update({ waiting: state.waiting + 1 });
  const turn = queue.then(async () => {
    try {
      // A tap that waited behind a failed one must not take effect later, unseen.
      if (needsScorer && outages !== outagesBefore) throw new Problem("offline");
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

/** @param {string} key */
const valueOf = (key) => state.log.facts.get(key)?.[1] ?? null;

/** @type {(changes: Changes) => Changes} */
const differing = (changes) =>
  Object.fromEntries(Object.entries(changes).filter(([key, value]) => !equal(value, valueOf(key))));

/** @param {Changes} changes */
const factsAfter = (changes) => merged(state.facts, stamped(state.facts, changes));

/** @type {(label: string, changes: Changes) => Step} */
const stepBack = (label, changes) => ({
  label,
  changes: Object.fromEntries(Object.keys(changes).map((key) => [key, valueOf(key)])),
});

/**
 * @param {Facts} facts
 * @param {{undo: Step[], redo: Step[]}} [steps]
 * @param {From} [from]
 */
async function commit(facts, steps, from) {
  const unsaved = [...facts.values()].filter((fact) => isNews(fact, stored));
  const undo = state.unopened ? null : (steps?.undo ?? null);
  // A full or forbidden storage does not stop the game: the page warns, and can still export.
  const unstored = await storage.save(unsaved, undo, from).then(() => null, explain);
  if (!unstored) stored = facts;
  for (const [id, picture] of Object.entries(from?.pictures ?? {})) keepPicture(id, picture);
  update({ facts, log: logOf(facts, state.subject), unstored });
  if (steps) update({ ...steps, problem: null, notice: null });
}

/**
 * @param {string} label
 * @param {Changes} changes
 * @param {From} [from]
 */
function commitStep(label, changes, from) {
  const undo = [...state.undo, stepBack(label, changes)].slice(-UNDO_STEPS);
  return commit(factsAfter(changes), { undo, redo: [] }, from);
}

/**
 * For a change that needs no scorer. Without a label, it is no step to undo.
 * @param {(log: Log) => {label?: string, changes: Changes} | null} edit
 */
export const changeLog = (edit) =>
  inTurn(async () => {
    const change = edit(state.log);
    const changes = differing(change?.changes ?? {});
    if (!Object.keys(changes).length) return;
    await (change?.label ? commitStep(change.label, changes) : commit(factsAfter(changes)));
  }, false);

/**
 * Tells whether anything changed.
 * @param {string} id
 * @param {(game: Game) => Edit | Promise<Edit>} edit
 * @typedef {{label: string, changes: Changes, from?: From}} Edit Changed totals join the label.
 */
export const changeGame = (id, edit) =>
  inTurn(async () => {
    const before = gameIn(state.log, id);
    if (!before) throw new Problem("game-gone");
    const { label, from, ...wanted } = await edit(before);
    const changes = differing(wanted.changes);
    if (!Object.keys(changes).length) return false;
    const game = /** @type {Game} */ (gameIn(logOf(factsAfter(changes), state.subject), id));
    const results = differing(await resultsOf(game));
    await commitStep(withTotals(label, before, game, results), { ...changes, ...results }, from);
    return true;
  });

/**
 * "Anna: blue 5 crossed (62 → 66)".
 * @param {string} label
 * @param {Game} before
 * @param {Game} after
 * @param {Changes} results
 */
function withTotals(label, before, after, results) {
  const moved = after.sheets.flatMap((sheet) => {
    const total = results[`sheet/${sheet.id}/result`]?.total ?? sheet.total;
    const old = before.sheets.find((each) => each.id === sheet.id)?.total ?? total;
    const whose = `${nameOf(after, sheet)}: `;
    const text = `${label.startsWith(whose) ? "" : whose}${figure(old)} → ${figure(total)}`;
    return old === total ? [] : [text];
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
    const [rest, back] = [state[way].slice(0, -1), stepBack(step.label, step.changes)];
    const steps =
      way === "undo"
        ? { undo: rest, redo: [...state.redo, back] }
        : { undo: [...state.undo, back], redo: rest };
    await commit(withCurrentGame(factsAfter(step.changes)), steps);
  }, false);

/**
 * Stores the totals that today's rules give. That is nobody's change, so it is not a step.
 * @param {Game} shown
 */
export const rescore = (shown) =>
  inTurn(async () => {
    const game = gameIn(state.log, shown.id);
    const results = differing(game ? await resultsOf(game) : {});
    if (Object.keys(results).length) await commit(factsAfter(results));
  });

/** Those whose sheets have changes from two phones. One that fails counts as an open game. */
export async function rescoreMerged() {
  for (const game of state.log.games) {
    if (game.sheets.some((sheet) => !sheet.judged)) await rescore(game).catch(console.warn);
  }
}

/**
 * Tells how many games were added or changed.
 * @param {Fact[]} facts
 */
export const takeIn = (facts) =>
  inTurn(async () => {
    /** @param {Game} game */
    const content = (game) => JSON.stringify(isPlayed(game) && game);
    const before = new Map(state.log.games.map((game) => [game.id, content(game)]));
    await commit(withCurrentGame(merged(state.facts, facts)));
    const after = new Map(state.log.games.map((game) => [game.id, content(game)]));
    const ids = new Set([...before.keys(), ...after.keys()]);
    return [...ids].filter((id) => (before.get(id) ?? "false") !== (after.get(id) ?? "false"))
      .length;
  }, false);

/**
 * There is always a game to play, and a new one after a long break if `fresh` is set.
 * @param {Facts} facts
 */
function withCurrentGame(facts, fresh = false) {
  const log = logOf(facts);
  const current = gameIn(log, log.current);
  if (current && !(fresh && isOver(current))) return facts;
  const added = stamped(facts, newGame(current ?? log.games.at(-1)));
  // Until the stored history has been read, it keeps its own current game.
  if (state.unopened && !facts.size) for (const fact of added) fact[2] = 0;
  return merged(facts, added);
}

async function loadStored() {
  if (!adopted) await storage.adoptFormat1();
  adopted = true;
  return storage.load();
}

/** Takes up what is stored, and begins with an empty game after a long break. */
export const resume = () =>
  inTurn(async () => {
    let { facts } = state;
    try {
      const loaded = await loadStored().catch(loadStored);
      stored = merged(new Map(), loaded.facts);
      if (loaded.facts.some((fact) => isNews(fact, facts))) {
        facts = merged(facts, loaded.facts);
        update({ undo: loaded.undo, redo: [] });
      }
      update({ unopened: null });
    } catch (error) {
      update({ unopened: explain(error instanceof Problem ? error : new Problem("not-read")) });
    }
    const playing = withCurrentGame(facts, true);
    // Yesterday's last change is not offered for undoing.
    if (playing !== facts && state.undo.length) await commit(playing, { undo: [], redo: [] });
    else if ([...playing.values()].some((fact) => isNews(fact, stored))) await commit(playing);
    else if (facts !== state.facts) update({ facts, log: logOf(facts, state.subject) });
  }, false);

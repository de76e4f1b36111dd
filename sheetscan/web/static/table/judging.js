// Asks the scorer about games, and remembers its answers.
import { language } from "../shared/words.js";
import { nameOf } from "./games.js";
import { basisOf } from "./history/log.js";
import { asProblem, explain } from "./problems.js";
import { state, update } from "./state.js";
/** @import { Changes, Game, Judgement, Scorer } from "./types.js" */

const REMEMBERED = 60;
const RETRY_MS = 3000;

/** @type {Scorer} */
export let scorer;
/** The request for the game on the screen that is under way, or has just failed. */
let asking = "";

/** @param {Scorer} chosen */
export function useScorer(chosen) {
  scorer = chosen;
  scorer.watch((share) => {
    if (typeof share === "number") update({ loaded: share, unloaded: null });
    else update({ loaded: 1, unloaded: explain(share) });
  });
}

/** @param {Game} game */
export function judgeRequest(game) {
  const { variant, usual, lockAfter, complete } = game;
  const sheets = game.sheets.map((sheet) => {
    const { scans, answers, reading, letter, standing, checked, boxByBox } = sheet;
    const unlike = sheet.unlike.map((id) => game.sheets.findIndex(({ ids }) => ids.includes(id)));
    const said = { answers, reading, letter, standing, checked, boxByBox, unlike };
    return { player: nameOf(game, sheet), scans, ...said };
  });
  return { language, variant, usual, lockAfter, complete, sheets };
}

/**
 * @param {Game} game
 * @returns {Judgement | undefined}
 */
export const judgementOf = (game) =>
  game.sheets.length
    ? state.judgements.get(JSON.stringify(judgeRequest(game)))
    : { sheets: [], findings: [], alike: [] };

export async function loadSetup() {
  if (state.setup) return state.setup;
  const setup = await scorer.call("setup", {});
  update({ setup });
  return setup;
}

/**
 * The changes that store each sheet's total and status, where they are not right yet.
 * @param {Game} game
 * @returns {Promise<Changes>}
 */
export async function resultsOf(game) {
  let judgement = judgementOf(game);
  if (!judgement) {
    const request = judgeRequest(game);
    judgement = await scorer.call("judge", request);
    state.judgements.set(JSON.stringify(request), judgement);
    for (const old of [...state.judgements.keys()].slice(0, -REMEMBERED)) {
      state.judgements.delete(old);
    }
  }
  const results = judgement.sheets.flatMap(({ total, status }, n) => {
    const sheet = game.sheets[n];
    if (sheet.judged && total === sheet.total && status === sheet.status) return [];
    return [[`sheet/${sheet.id}/result`, { total, status, basis: basisOf(game, sheet) }]];
  });
  return Object.fromEntries(results);
}

/**
 * Gets what the screen needs to show this game, and keeps trying while the scorer is away.
 * @param {Game} game
 * @param {(game: Game) => void} onRescored For stored totals that today's rules do not give.
 */
export async function prepare(game, onRescored) {
  const request = JSON.stringify(judgeRequest(game));
  const stored = state.waiting || game.sheets.every(({ judged }) => judged);
  if (asking === request || (state.setup && judgementOf(game) && stored)) return;
  asking = request;
  const done = () => {
    if (asking === request) asking = "";
    update();
  };
  try {
    await loadSetup();
    if (Object.keys(await resultsOf(game)).length) onRescored(game);
    update({ unjudged: null });
    done();
  } catch (error) {
    const problem = asProblem(error);
    update({ unjudged: explain(problem) });
    if (problem.passes) setTimeout(done, RETRY_MS);
  }
}

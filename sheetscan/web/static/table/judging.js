// Asks the scorer about games, and remembers its answers.
import { nameOf } from "./games.js";
import { asProblem, explain } from "./problems.js";
import { state, update } from "./state.js";
import { language } from "../shared/words.js";
/** @import { Game, Judgement, Scorer } from "./types.js" */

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
  const { variant, lockAfter, complete } = game;
  const sheets = game.sheets.map((sheet) => {
    const { record, picture, answers, reading, letter, standing, checked } = sheet;
    const said = { answers, reading, letter, standing, checked, boxByBox: !!sheet.boxByBox };
    return { player: nameOf(game, sheet), scans: record ? [{ record, picture }] : [], ...said };
  });
  return { language, variant, usual: null, lockAfter, complete, sheets };
}

/**
 * @param {Game} game
 * @returns {Judgement | undefined}
 */
export const judgementOf = (game) =>
  game.sheets.length
    ? state.judgements.get(JSON.stringify(judgeRequest(game)))
    : { sheets: [], findings: [] };

export async function loadSetup() {
  if (state.setup) return state.setup;
  const setup = await scorer.call("setup", {});
  update({ setup });
  return setup;
}

/**
 * The game with each sheet's total and status. It is the same object if they were right.
 * @param {Game} game
 */
export async function judged(game) {
  let judgement = judgementOf(game);
  if (!judgement) {
    const request = judgeRequest(game);
    judgement = await scorer.call("judge", request);
    state.judgements.set(JSON.stringify(request), judgement);
    for (const old of [...state.judgements.keys()].slice(0, -REMEMBERED)) {
      state.judgements.delete(old);
    }
  }
  const sheets = judgement.sheets.map(({ total, status }, n) => {
    const sheet = game.sheets[n];
    return total === sheet.total && status === sheet.status ? sheet : { ...sheet, total, status };
  });
  return sheets.every((sheet, n) => sheet === game.sheets[n]) ? game : { ...game, sheets };
}

/**
 * Gets what the screen needs to show this game, and keeps trying while the scorer is away.
 * @param {Game} game
 * @param {(game: Game) => void} onRescored For stored totals that today's rules do not give.
 */
export async function prepare(game, onRescored) {
  const request = JSON.stringify(judgeRequest(game));
  if (asking === request || (state.setup && judgementOf(game))) return;
  asking = request;
  const done = () => {
    if (asking === request) asking = "";
    update();
  };
  try {
    await loadSetup();
    if ((await judged(game)) !== game) onRescored(game);
    update({ unjudged: null });
    done();
  } catch (error) {
    const problem = asProblem(error);
    update({ unjudged: explain(problem) });
    if (problem.passes) setTimeout(done, RETRY_MS);
  }
}

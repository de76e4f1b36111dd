// Turns a history of format 1, which held whole games, into facts.
import { equal, under } from "./facts.js";
import { basisOf } from "./log.js";
/** @import { Changes, Fact, Step } from "../types.js" */

/** @typedef {{players: string[], games: any[]}} History */

/**
 * Without the defaults, which would overrule what another phone has said.
 * @param {any} game
 * @returns {Changes}
 */
function valuesOf({ id, played, variant, lockAfter, complete, sheets, unread }) {
  // An empty game has only inherited its variant.
  const chosen = sheets.length ? { variant } : { usual: variant };
  const values = under(`game/${id}`, { played, lockAfter, complete: complete || null, ...chosen });
  for (const picture of unread) values[`unread/${picture}/game`] = id;
  for (const [added, old] of sheets.entries()) {
    const { player, record, picture, reading, letter, total, status } = old;
    const answers = Object.fromEntries(Object.entries(old.answers).sort());
    const standing = [...old.standing].sort();
    const sheet = { ...old, answers, standing, scans: record ? [old] : [] };
    const basis = basisOf({ variant, usual: null, lockAfter, complete }, sheet);
    const fields = {
      ...{ game: id, added, player, reading, letter, checked: old.checked || null },
      result: { total, status, basis },
      ...under("answers", answers),
      ...under("standing", Object.fromEntries(standing.map((box) => [box, true]))),
    };
    const scan = { sheet: old.id, read: { record, picture, photo: null, taken: 0 } };
    Object.assign(
      values,
      under(`sheet/${old.id}`, fields),
      record && under(`scan/${old.id}`, scan),
    );
  }
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
}

/**
 * @param {History} history
 * @returns {Fact[]}
 */
export const factsOfFormat1 = ({ players, games }) => [
  ...players.map((name) => /** @type {Fact} */ ([`listed/${name}`, true, 0])),
  ...games.flatMap((game) =>
    Object.entries(valuesOf(game)).map(
      ([key, value]) => /** @type {Fact} */ ([key, value, Date.parse(game.changed)]),
    ),
  ),
];

/**
 * A step held the games as they were before it. One of them may be a deleted game's only copy.
 * @param {any[]} games
 * @param {any[]} steps
 * @returns {Step[]}
 */
export function stepsOfFormat1(games, steps) {
  const later = new Map(games.map((game) => [game.id, game]));
  const back = [...steps].reverse().map(({ label, games, current }) => {
    /** @type {Changes} */
    const changes = { current };
    for (const [id, game] of Object.entries(games)) {
      const [before, after] = [game, later.get(id)].map((each) => (each ? valuesOf(each) : {}));
      for (const key of Object.keys({ ...before, ...after })) {
        if (!equal(before[key], after[key])) changes[key] = before[key] ?? null;
      }
      later.set(id, game);
    }
    return { label, changes };
  });
  return back.reverse();
}

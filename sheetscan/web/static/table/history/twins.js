// Finds a game that was scored on two phones. It follows from the merged facts alone, so it does
// not matter which phone imports which, or when.
/** @import { Game, Sheet } from "../types.js" */

const APART_MS = 6 * 3600 * 1000;
/** Two readings of a paper differ in a few boxes. Two games hardly ever share this many. */
const [SHARED, FEWEST_MARKS] = [0.8, 6];

/** @type {(a: Sheet, b: Sheet) => number} */
function likeness({ firstMarks: a }, { firstMarks: b }) {
  const shared = a.filter((box) => b.includes(box)).length;
  return shared < FEWEST_MARKS ? 0 : shared / (a.length + b.length - shared);
}

/**
 * @param {Sheet[]} known
 * @param {Sheet[]} others
 */
function pairs(known, others) {
  /** @type {Map<Sheet, Sheet>} */
  const paired = new Map();
  for (const other of others) {
    const free = known.filter((sheet) => ![...paired.values()].includes(sheet));
    const [best] = free.sort((a, b) => likeness(b, other) - likeness(a, other));
    if (best && likeness(best, other) >= SHARED) paired.set(other, best);
  }
  return paired;
}

/**
 * For each later copy of a game, and each of its sheets, the id of the first copy.
 * @param {Game[]} games Oldest first.
 */
export function twins(games) {
  /** @type {Map<string, string>} */
  const same = new Map();
  /** @type {{first: Game, sheets: Sheet[], devices: (string | null)[]}[]} */
  let recent = [];
  for (const game of games.filter(({ apart }) => !apart)) {
    const { id, played, device, sheets } = game;
    recent = recent.filter(({ first }) => Date.parse(played) - Date.parse(first.played) < APART_MS);
    const twin = recent
      .filter(({ devices }) => device === null || !devices.includes(device))
      .find((each) => {
        const fewer = Math.min(each.sheets.length, sheets.length);
        return 2 * pairs(each.sheets, sheets).size > fewer;
      });
    if (!twin) {
      recent.push({ first: game, sheets: [...sheets], devices: [device] });
      continue;
    }
    const paired = pairs(twin.sheets, sheets);
    same.set(id, twin.first.id);
    for (const [copy, first] of paired) same.set(copy.id, first.id);
    twin.sheets.push(...sheets.filter((sheet) => !paired.has(sheet)));
    twin.devices.push(device);
  }
  return same;
}

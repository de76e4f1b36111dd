// The history is a set of facts, each a key, a value and the time of its last change. Of two facts
// with one key the later stands, so histories can be merged in any order and any number of times.
// docs/formats.md lists the keys.
/** @import { Changes, Fact, Facts } from "../types.js" */

/** @type {(a: unknown, b: unknown) => boolean} */
export const equal = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/**
 * @param {Fact} fact
 * @param {Facts} facts
 */
export function isNews(fact, facts) {
  const known = facts.get(fact[0]);
  if (!known || known === fact) return !known;
  if (known[2] !== fact[2]) return fact[2] > known[2];
  return JSON.stringify(fact[1]) > JSON.stringify(known[1]);
}

/**
 * @param {Facts} facts
 * @param {Fact[]} added
 */
export function merged(facts, added) {
  const all = new Map(facts);
  for (const fact of added) if (isNews(fact, all)) all.set(fact[0], fact);
  return all;
}

/**
 * Later than all that is known, even if another phone's clock is ahead.
 * @param {Facts} facts
 * @param {Changes} changes
 * @returns {Fact[]}
 */
export function stamped(facts, changes) {
  let time = Date.now();
  for (const [, , known] of facts.values()) time = Math.max(time, known + 1);
  return Object.entries(changes).map(([key, value]) => [key, value, time]);
}

/**
 * `under("game/a", {complete: true})` is `{"game/a/complete": true}`.
 * @param {string} path
 * @param {Changes} fields
 * @returns {Changes}
 */
export const under = (path, fields) =>
  Object.fromEntries(Object.entries(fields).map(([field, value]) => [`${path}/${field}`, value]));

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {Check} */
const id = (value) => text(value) && /^[\w-]+$/.test(value);
/** @type {Check} */
const flag = (value) => typeof value === "boolean";
/** @type {Check} */
const read = ({ record, picture }) =>
  Array.isArray(record?.marked) && (picture === null || id(picture));

/** @type {[RegExp, Check][]} */
const KEYS = [
  [/^game\/[\w-]+\/played$/, (time) => text(time) && !Number.isNaN(Date.parse(time))],
  [/^game\/[\w-]+\/(variant|usual|device)$/, text],
  [/^game\/[\w-]+\/(complete|ends|apart|deleted)$/, flag],
  [/^(game\/[\w-]+\/lockAfter|sheet\/[\w-]+\/added)$/, Number.isInteger],
  [/^((sheet|unread)\/[\w-]+\/game|(scan|unread)\/[\w-]+\/sheet)$/, id],
  [/^sheet\/[\w-]+\/(player|reading|letter)$/, text],
  [/^sheet\/[\w-]+\/(checked|boxByBox|draft|removed|(answers|standing|unlike)\/[\w-]+)$/, flag],
  [
    /^sheet\/[\w-]+\/result$/,
    ({ total, status }) => Number.isInteger(total) && ["ok", "illegal", "review"].includes(status),
  ],
  [
    /^scan\/[\w-]+\/read$/,
    (scan) => read(scan) && (!scan.aided || read(scan.aided)) && Number.isInteger(scan.taken),
  ],
  [/^name\//, text],
  [/^listed\//, flag],
];
const LATEST_TIME = 8.64e15;

/**
 * Whether something from a file is a fact that a history may hold.
 * @param {unknown} fact
 */
export function isFact(fact) {
  if (!Array.isArray(fact) || !text(fact[0])) return false;
  const [key, value, time] = fact;
  const check = KEYS.find(([pattern]) => pattern.test(key))?.[1];
  const timed = Number.isInteger(time) && time <= LATEST_TIME;
  return Boolean(check && timed && (value === null || check(value)));
}

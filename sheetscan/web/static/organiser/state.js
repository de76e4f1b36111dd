// All that the page knows. Whoever changes it calls `update`, and the page is drawn from it again.
/** @import { Review, Setup, Standings, Transfer } from "./types.js" */

/** @typedef {{text: string, failed?: boolean, undo?: number[]}} Message */

export const state = {
  /** The screen's name, and then its arguments, from the address. */
  route: /** @type {string[]} */ ([]),
  /** The server's answers: what never changes, what everybody sees, what the organiser sees. */
  setup: /** @type {Setup} */ ({}),
  event: /** @type {Standings} */ ({}),
  review: /** @type {Review} */ ({}),
  /** Empty until the first answers have come. */
  revision: "",
  /** Why the page is not up to date. */
  offline: "",
  busy: false,
  message: /** @type {Message | null} */ (null),
  /** This tab's own steps, each as the numbers of its decisions. */
  steps: /** @type {number[][]} */ (JSON.parse(sessionStorage.getItem("steps") ?? "[]")),
  /** Goes into the log with the next decision. */
  reason: "",
  transfers: /** @type {Transfer[]} */ ([]),
  /** What has been picked in this screen's forms, and not sent yet. */
  drafts: /** @type {Record<string, object>} */ ({}),
};

let draw = () => {};

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  if (changes?.steps) sessionStorage.setItem("steps", JSON.stringify(state.steps));
  draw();
}

/**
 * A form's picks, which last until the screen is left, and a function that changes them.
 * @template {object} T
 * @param {string} name
 * @param {T} start
 * @returns {[T, (changes: Partial<T>) => void]}
 */
export function draft(name, start) {
  const change = (/** @type {object} */ changes) => {
    state.drafts[name] = { ...state.drafts[name], ...changes };
    update();
  };
  return [{ ...start, ...state.drafts[name] }, change];
}

/**
 * Like `draft`, for what is laborious to type: it outlasts a reload and a visit to another screen.
 * Changing it to null forgets it.
 * @param {string} name
 * @template {object} T
 * @param {T} start
 * @returns {[T, (changes: Partial<T> | null) => void]}
 */
export function keptDraft(name, start) {
  const key = `draft ${name}`;
  const kept = () => JSON.parse(sessionStorage.getItem(key) ?? "{}");
  const change = (/** @type {object | null} */ changes) => {
    if (changes) sessionStorage.setItem(key, JSON.stringify({ ...kept(), ...changes }));
    else sessionStorage.removeItem(key);
    update();
  };
  return [{ ...start, ...kept() }, change];
}

/**
 * In the page's language. sheetscan/tournament/languages/ has each pattern.
 * @param {string} pattern
 * @param {Record<string, unknown>} [values]
 */
export const say = (pattern, values = {}) =>
  (state.setup.words?.[pattern] ?? pattern).replace(/\{(\w+)\}/g, (_, key) => String(values[key]));

export const isOrganiser = () => state.setup.role === "organiser";

export const mayDecide = () => isOrganiser() && !state.event.final;

/** @param {(string | number)[]} route */
export const address = (...route) => `#${route.map(encodeURIComponent).join("/")}`;

/** @param {number | null} round */
export const seatingOf = (round) => state.event.seatings.find((seating) => seating.round === round);

/**
 * @param {string | null} player
 * @param {number | null} round
 * @returns {number | null}
 */
export function tableOf(player, round) {
  /** @type {(string | null)[][]} */
  const tables = seatingOf(round)?.tables ?? [];
  return tables.findIndex((table) => table.includes(player)) + 1 || null;
}

// All that the page knows. Whoever changes it calls `update`, and the page is drawn from it again.

/** @typedef {{text: string, failed?: boolean, undo?: number[]}} Message */
/**
 * @typedef {object} Transfer
 * @property {number} id
 * @property {File} file
 * @property {Record<string, string>} fields Its round, table and player, as they were typed.
 * @property {string} text
 * @property {number} [share] How much of it has been sent.
 * @property {"network" | "fields" | "file"} [failed] What was at fault.
 */

export const state = {
  /** The screen's name, and then its arguments, from the address. */
  route: /** @type {string[]} */ ([]),
  /** The server's answers: what never changes, what everybody sees, what the organiser sees. */
  setup: /** @type {any} */ (null),
  event: /** @type {any} */ (null),
  review: /** @type {any} */ (null),
  revision: "",
  /** Why the page is not up to date. */
  offline: "",
  busy: false,
  message: /** @type {Message | null} */ (null),
  /** This tab's own steps, each as the numbers of its decisions. */
  steps: /** @type {number[][]} */ (JSON.parse(sessionStorage.getItem("steps") ?? "[]")),
  transfers: /** @type {Transfer[]} */ ([]),
  /** What has been picked in this screen's forms, and not sent yet. */
  drafts: /** @type {Record<string, any>} */ ({}),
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
 * @param {string} name
 * @param {any} start
 * @returns {[any, (changes: any) => void]}
 */
export function draft(name, start) {
  const change = (/** @type {any} */ changes) => {
    state.drafts[name] = { ...state.drafts[name], ...changes };
    update();
  };
  return [{ ...start, ...state.drafts[name] }, change];
}

/**
 * Like `draft`, for what is laborious to type: it outlasts a reload and a visit to another screen.
 * Changing it to null forgets it.
 * @param {string} name
 * @param {any} start
 * @returns {[any, (changes: any) => void]}
 */
export function keptDraft(name, start) {
  const key = `draft ${name}`;
  const kept = () => JSON.parse(sessionStorage.getItem(key) ?? "{}");
  const change = (/** @type {any} */ changes) => {
    if (changes) sessionStorage.setItem(key, JSON.stringify({ ...kept(), ...changes }));
    else sessionStorage.removeItem(key);
    update();
  };
  return [{ ...start, ...kept() }, change];
}

export const isOrganiser = () => state.setup?.role === "organiser";

export const mayDecide = () => isOrganiser() && !state.event.final;

/** @param {(string | number)[]} route */
export const address = (...route) => `#${route.map(encodeURIComponent).join("/")}`;

/** @param {number | null} round */
export const seatingOf = (round) =>
  state.event.seatings.find((/** @type {any} */ seating) => seating.round === round);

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

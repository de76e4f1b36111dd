// The one state from which the page is drawn.
/** @import { State } from "./types.js" */

/** @type {State} */
export const state = {
  facts: new Map(),
  log: { games: [], players: [], names: new Map(), current: "", facts: new Map() },
  undo: [],
  redo: [],
  screen: "game",
  subject: "",
  part: "",
  setup: null,
  judgements: new Map(),
  pictures: new Map(),
  photos: [],
  inView: [],
  cameraRefused: false,
  notOffline: false,
  loaded: 1,
  unloaded: null,
  waiting: 0,
  problem: null,
  notice: null,
  unjudged: null,
  unstored: null,
  unopened: null,
  persistent: false,
  year: null,
};

let listener = () => {};
let due = false;

/** @param {() => void} draw */
export function onUpdate(draw) {
  listener = draw;
}

/**
 * Updates that come together are drawn once.
 * @param {Partial<State>} [changes]
 */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    listener();
  });
}

// The address says which screen is shown, so that a reload and the back button work.
import { gameIn } from "./games.js";
import { logOf } from "./history/log.js";
import { state, update } from "./state.js";
/** @import { Game } from "./types.js" */

/** Addresses look like `#history`, `#game/ID`, `#sheet/ID` or `#sheet/ID/boxes`. */
export async function followAddress() {
  const [screen, subject = "", part = ""] = location.hash.slice(1).split("/");
  const log = logOf(state.facts, subject);
  update({ screen, subject, part, log, problem: null, notice: null, unjudged: null });
}

/** The game that the address names, by its own id or a sheet's. */
export const namedGame = () =>
  state.log.games.find((game) =>
    [game, ...game.sheets].some(({ ids }) => ids.includes(state.subject)),
  );

export const shownGame = () =>
  /** @type {Game} */ (namedGame() ?? gameIn(state.log, state.log.current));

/** @param {Game} game */
export const addressOf = (game) => (game.id === state.log.current ? "#game" : `#game/${game.id}`);

// The address says which screen is shown, so that a reload and the back button work.
import { state, update } from "./state.js";
/** @import { Game } from "./types.js" */

/** Addresses look like `#history`, `#game/ID` or `#sheet/ID`. */
export function followAddress() {
  const [screen, subject = ""] = location.hash.slice(1).split("/");
  update({ screen, subject, problem: null, notice: null, unjudged: null });
}

/** The game that the address names, by its own id or a sheet's; else the one being played. */
export function shownGame() {
  const { log, subject } = state;
  const named = log.games.find(
    (game) => game.id === subject || game.sheets.some((sheet) => sheet.id === subject),
  );
  return /** @type {Game} */ (named ?? log.games.find((game) => game.id === log.current));
}

/** @param {Game} game */
export const addressOf = (game) => (game.id === state.log.current ? "#game" : `#game/${game.id}`);

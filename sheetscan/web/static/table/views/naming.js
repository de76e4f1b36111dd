// Whose sheet it is: a tap on a known player, or a new name.
import { button } from "../../shared/controls.js";
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import { nameSheet } from "../actions.js";
import { state } from "../state.js";
import { nameForm } from "./controls.js";
/** @import { Game, Sheet } from "../types.js" */

/** Those of the latest game first. */
function playersByRecency() {
  const { games, players } = state.log;
  const recent = [...games].reverse().flatMap((game) => game.sheets.flatMap((s) => s.player ?? []));
  return [...new Set([...recent, ...players])];
}

/**
 * A sheet that has a player already is offered the others of its game too, to swap with.
 * @param {Game} game
 * @param {Sheet | null} sheet Null for the next one without a name, so that quick names go to two.
 */
export function playerPicker(game, sheet) {
  const taken = sheet?.player ? [sheet.player] : game.sheets.map((each) => each.player);
  const offered = playersByRecency().filter((name) => !taken.includes(name));
  return [
    offered.length > 0 &&
      h(
        "p",
        { class: "players" },
        offered.map((name) => button(name, () => nameSheet(game, sheet, name), { key: name })),
      ),
    nameForm(t.newPlayer, "", (name) => nameSheet(game, sheet, name)),
  ];
}

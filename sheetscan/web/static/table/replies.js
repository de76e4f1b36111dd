// What the table can say about one sheet.
import { t } from "../shared/words.js";
import { answerBox, changeSheet, letStand, setRules } from "./actions.js";
import { askForPhoto } from "./photos/queue.js";
import { pictureOf } from "./pictures.js";
import { state } from "./state.js";
/** @import { JudgedSheet } from "../shared/sheet/types.js" */
/** @import { Changes, Game, Sheet } from "./types.js" */

/**
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {JudgedSheet} judged
 */
export function shownSheet(game, sheet, judged) {
  /** @type {(what: string, fields: Changes) => unknown} */
  const say = (what, fields) => changeSheet(game, sheet, what, fields);
  /** @type {Required<import("../shared/sheet/types.js").Replies>} */
  const replies = {
    box: (box, crossed) => answerBox(game, sheet, box, crossed),
    reading: (reading, text) => say(text, { reading }),
    letter: (letter) => say(t.letterIs(letter), { letter }),
    stand: (boxes, stands) => letStand(game, sheet, boxes, stands),
    marksRight: () => say(t.marksChecked, { checked: true }),
    marksWrong() {
      if (state.screen === "sheet") document.getElementById("boxes")?.scrollIntoView();
      else location.hash = `sheet/${sheet.id}/boxes`;
    },
    retake: () => askForPhoto("camera", { game: game.id, replaces: sheet.id }),
    recognise: () =>
      setRules(game, `${t.variant}: ${t.recogniseIt}`, { variant: null, usual: null }),
    boxByBox: () => say(t.noNewPhoto, { boxByBox: true }),
  };
  return { judged, picture: pictureOf(judged.picture), replies };
}

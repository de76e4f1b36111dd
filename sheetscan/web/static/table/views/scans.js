// The photos of one paper, and the ways to say that they show two, or that two sheets are one.
import { button } from "../../shared/controls.js";
import { wholeSheet } from "../../shared/sheet/picture.js";
import { h } from "../../shared/view.js";
import { figure, t } from "../../shared/words.js";
import { joinSheets, splitOff } from "../actions.js";
import { nameOf } from "../games.js";
import { pictureOf } from "../pictures.js";
/** @import { Game, Sheet } from "../types.js" */

/**
 * @param {Game} game
 * @param {Sheet} sheet
 */
export function scansCard(game, sheet) {
  const { scans } = sheet;
  // Two sheets of one photo are never one paper.
  const photos = scans.flatMap(({ photo }) => photo ?? []);
  const others = game.sheets.filter(
    (other) =>
      other !== sheet &&
      other.scans.length &&
      !other.scans.some(({ photo }) => photo && photos.includes(photo)),
  );
  return [
    scans.length > 1 &&
      h("details", { key: "scans", class: "card" }, [
        h("summary", {}, t.fromPhotos(scans.length)),
        scans.map((scan) =>
          h("div", { key: scan.id }, wholeSheet(pictureOf(scan.picture)), [
            button(t.thisIsAnother, () => splitOff(game, sheet, scan), { class: "quiet" }),
          ]),
        ),
      ]),
    scans.length > 0 &&
      others.length > 0 &&
      h("details", { key: "join", class: "card" }, [
        h("summary", {}, t.samePaperAs),
        h(
          "p",
          { class: "players" },
          others.map((other) =>
            button(`${nameOf(game, other)} · ${figure(other.total)}`, () =>
              joinSheets(game, sheet, other),
            ),
          ),
        ),
      ]),
  ];
}

// The photos that are on their way, or that could not be read.
import { button } from "../../shared/controls.js";
import { h } from "../../shared/view.js";
import { titleOf } from "../games.js";
import { discardPhoto, retryPhoto } from "../photos.js";
import { explain } from "../problems.js";
import { state } from "../state.js";
import { t } from "../../shared/words.js";
/** @import { Game, Photo } from "../types.js" */

/** @param {Game} shown */
export const transfers = (shown) => state.photos.map((photo) => transfer(photo, shown));

/**
 * @param {Photo} photo
 * @param {Game} shown
 */
function transfer(photo, shown) {
  const { problem, sent } = photo;
  const game = state.log.games.find((each) => each.id === photo.game);
  const title = photo.file.name + (game && game !== shown ? ` · ${titleOf(state.log, game)}` : "");
  const name = h("p", { class: "hint" }, title);
  if (problem) {
    return h(
      "div",
      { key: `${photo.id} failed`, class: "alert transfer", role: "alert" },
      name,
      h("p", {}, explain(problem)),
      h(
        "p",
        { class: "actions" },
        problem.passes && button(t.tryAgain, () => retryPhoto(photo), { class: "main" }),
        button(problem.passes ? t.discard : t.close, () => discardPhoto(photo)),
      ),
    );
  }
  const waits = sent === null || state.loaded < 1;
  const sending = !waits && sent > 0 && sent < 1;
  const stage = waits ? t.photoWaits : sending ? t.sending : t.reading;
  return h(
    "div",
    { key: photo.id, class: "card transfer bar" },
    h("div", {}, name, h("label", {}, stage, h("progress", { value: sending ? sent : null }))),
    button(t.cancel, () => discardPhoto(photo)),
  );
}

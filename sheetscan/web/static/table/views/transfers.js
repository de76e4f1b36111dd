// The photos that are on their way, or that could not be read.
import { button } from "../../shared/controls.js";
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import { gameIn, titleOf } from "../games.js";
import { discardPhoto, retryPhoto } from "../photos/queue.js";
import { explain, Problem } from "../problems.js";
import { state } from "../state.js";
/** @import { Game, Photo } from "../types.js" */

/** @param {Game} shown */
export const transfers = (shown) => state.photos.map((photo) => transfer(photo, shown));

/** @param {Photo} photo */
function waysOn(photo) {
  const add = button(t.addAsAnother, () => retryPhoto(photo, { replaces: null }));
  if (photo.failure === "not-in-photo") return add;
  if (photo.failure !== "other-paper") {
    return button(t.tryAgain, () => retryPhoto(photo), { class: "main" });
  }
  return [button(t.replaceSheet, () => retryPhoto(photo, { overrules: true })), add];
}

/**
 * @param {Photo} photo
 * @param {Game} shown
 */
function transfer(photo, shown) {
  const { failure, sent } = photo;
  const game = gameIn(state.log, photo.game);
  const title = photo.name + (game && game !== shown ? ` · ${titleOf(state.log, game)}` : "");
  const name = h("p", { class: "hint" }, title);
  const discard = () => discardPhoto(photo);
  if (failure) {
    return h(
      "div",
      { key: `${photo.id} failed`, class: "alert transfer", role: "alert" },
      name,
      h("p", {}, explain(new Problem(failure))),
      h("p", { class: "actions" }, waysOn(photo), button(t.discard, discard)),
    );
  }
  const waits = sent === null || state.loaded < 1;
  const sending = !waits && sent > 0 && sent < 1;
  const stage = photo.held ? t.storing : waits ? t.photoWaits : sending ? t.sending : t.reading;
  return h(
    "div",
    { key: photo.id, class: "card transfer bar" },
    h("div", {}, name, h("label", {}, stage, h("progress", { value: sending ? sent : null }))),
    button(t.cancel, discard),
  );
}

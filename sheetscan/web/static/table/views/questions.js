// The one thing that the page most needs to be told.
import { button } from "../../shared/controls.js";
import { unreadPicture, wholeSheet } from "../../shared/sheet/picture.js";
import { answer, asked, questionCard } from "../../shared/sheet/questions.js";
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import { dismissUnread, enterByHand, joinSheets, keepApart } from "../actions.js";
import { nameOf } from "../games.js";
import { askForPhoto } from "../photos/queue.js";
import { pictureOf } from "../pictures.js";
import { shownSheet } from "../replies.js";
/** @import { Game, Judgement, Sheet } from "../types.js" */

/** What may spare other questions comes first, on whichever sheet. */
const ORDER = ["variant", "retake", "reading", "letter", "box", "marks"];

/**
 * @param {Game} game
 * @param {Judgement} judgement
 * @param {Sheet} [only]
 */
export function firstQuestion(game, judgement, only) {
  const open = game.sheets
    .flatMap((sheet, n) => {
      const judged = judgement.sheets[n];
      return only && sheet !== only ? [] : judged.questions.map((q) => ({ sheet, judged, ...q }));
    })
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
  const unread = only ? [] : game.unread;
  const pairs = judgement.alike.map((pair) => pair.map((n) => game.sheets[n]));
  const alike = pairs.filter((pair) => !only || pair.includes(only));
  const count = open.length + unread.length + alike.length;
  if (alike.length) return questionCard(t.toCheck(count), onePaper(game, alike[0]));
  if (unread.length) return questionCard(t.toCheck(count), unreadSheet(game, unread[0]));
  if (!count) return null;
  const [{ sheet, judged, kind }] = open;
  const shown = shownSheet(game, sheet, judged);
  const ways =
    !only &&
    h(
      "p",
      { class: "actions" },
      h("a", { class: "button quiet", href: `#sheet/${sheet.id}` }, t.wholeSheet),
      judged.picture &&
        kind !== "retake" &&
        button(t.retake, shown.replies.retake, { class: "quiet" }),
    );
  return questionCard(`${nameOf(game, sheet)} · ${t.toCheck(count)}`, asked(shown, open[0]), ways);
}

/**
 * @param {Game} game
 * @param {string} picture
 */
function unreadSheet(game, picture) {
  return {
    title: t.unreadTitle,
    picture: unreadPicture(pictureOf(picture)),
    answers: [
      answer(
        "retake",
        t.photographIt,
        () => askForPhoto("camera", { game: game.id, replaces: picture }),
        "main wide",
      ),
      answer("by-hand", t.byHand, () => enterByHand(game, picture), "small"),
      answer("leave-out", t.notASheet, () => dismissUnread(game, picture), "small"),
    ],
  };
}

/**
 * @param {Game} game
 * @param {Sheet[]} pair
 */
function onePaper(game, [first, second]) {
  return {
    title: t.onePaper(nameOf(game, first), nameOf(game, second)),
    picture: [first, second].map(({ scans }) => wholeSheet(pictureOf(scans[0].picture))),
    answers: [
      answer("yes", t.yes, () => joinSheets(game, first, second)),
      answer("no", t.no, () => keepApart(game, second, first)),
    ],
  };
}

// The one thing that the page most needs to be told.
import { h } from "../../shared/view.js";
import { answerBox, changeSheet, dismissUnread, enterByHand } from "../actions.js";
import { nameOf } from "../games.js";
import { askForPhoto } from "../photos.js";
import { state } from "../state.js";
import { capital, figure, t } from "../words.js";
import { button } from "./controls.js";
import { boxesOf, closeUp, unreadPicture, wholeSheet } from "./picture.js";
/** @import { Child } from "../../shared/view.js" */
/** @import { Box, Game, JudgedSheet, Judgement, Question, Sheet } from "../types.js" */

/** @typedef {{title: string, why?: string[], picture: Child, answers: Child[]}} Asked */

/**
 * A question about a whole sheet comes before those about single boxes, of any sheet.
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
    .sort((a, b) => Number(b.kind === "reading") - Number(a.kind === "reading"));
  const unread = only ? [] : game.unread;
  const count = open.length + unread.length;
  if (unread.length) return card(t.toCheck(count), unreadSheet(game, unread[0]), null);
  if (!count) return null;
  const [{ sheet, judged }] = open;
  const ways =
    !only &&
    h(
      "p",
      { class: "actions" },
      h("a", { class: "button quiet", href: `#sheet/${sheet.id}` }, t.wholeSheet),
      sheet.record && button(t.retake, () => askForPhoto("camera", sheet.id), { class: "quiet" }),
    );
  const about = `${nameOf(game, sheet)} · ${t.toCheck(count)}`;
  return card(about, asked(game, sheet, judged, open[0]), ways);
}

/**
 * @param {string} about
 * @param {Asked} asked
 * @param {Child} ways
 */
function card(about, { title, why = [], picture, answers }, ways) {
  return h(
    "section",
    { key: "question", class: "card question" },
    h("div", { "aria-live": "polite" }, h("p", { class: "hint" }, about), h("h3", {}, title)),
    picture,
    h("div", { class: "answers" }, answers),
    why.map((text) => h("p", { class: "why" }, text)),
    ways,
  );
}

/**
 * @param {Game} game
 * @param {string} picture
 * @returns {Asked}
 */
function unreadSheet(game, picture) {
  return {
    title: t.unreadTitle,
    picture: unreadPicture(picture),
    answers: [
      button(t.photographIt, () => askForPhoto("camera", picture), { class: "main wide" }),
      button(t.byHand, () => enterByHand(game, picture), { class: "small" }),
      button(t.notASheet, () => dismissUnread(game, picture), { class: "small" }),
    ],
  };
}

/**
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {JudgedSheet} judged
 * @param {Question} question
 * @returns {Asked}
 */
function asked(game, sheet, judged, question) {
  /** @type {(text: Child, what: string, fields: Partial<Sheet>, look?: string) => Child} */
  const answer = (text, what, fields, look = "") =>
    button(text, () => changeSheet(game, sheet, what, () => fields), { class: `main ${look}` });

  switch (question.kind) {
    case "reading":
      return {
        title: question.twoGames ? t.whichGame : t.whichReading,
        picture: wholeSheet(sheet),
        answers: question.choices.map(({ key, text, total }) => {
          const label = [h("span", {}, capital(text)), " ", h("b", {}, figure(total))];
          return answer(label, text, { reading: key }, "wide choice");
        }),
      };
    case "box": {
      const box = /** @type {Box} */ (boxesOf(judged).find((each) => each.id === question.box));
      return {
        title: t.isCrossed(box.name),
        why: question.why.length ? question.why : [t.lookAtPaper],
        picture: closeUp(sheet, box) ?? wholeSheet(sheet),
        answers: [true, false].map((crossed) =>
          button(crossed ? t.yes : t.no, () => answerBox(game, sheet, box, crossed), {
            class: "main",
          }),
        ),
      };
    }
    case "letter":
      return {
        title: t.whichLetter,
        picture: wholeSheet(sheet),
        answers: judged.letters.map((letter) => answer(letter, t.letterIs(letter), { letter })),
      };
    case "marks": {
      const correct = () => {
        if (state.screen === "sheet") document.getElementById("boxes")?.scrollIntoView();
        else location.hash = `sheet/${sheet.id}`;
      };
      return {
        title: question.twoGames ? t.allOfThisGame : t.marksRight,
        picture: [question.why.map((text) => h("p", {}, text)), wholeSheet(sheet, judged)],
        answers: [
          answer(t.yes, t.marksChecked, { checked: true }),
          button(t.no, correct, { class: "main" }),
        ],
      };
    }
  }
}

// What a sheet asks of the person who has the paper.
import { button } from "../controls.js";
import { h } from "../view.js";
import { capital, figure, t } from "../words.js";
import { points } from "./findings.js";
import { boxesOf, closeUp, wholeSheet } from "./picture.js";
/** @import { Child } from "../view.js" */
/** @import { Box, Question, ShownSheet } from "./types.js" */

/** @typedef {{title: string, why?: string[], picture: Child, answers: Child[]}} Asked */

/**
 * @param {Child} about
 * @param {Asked} asked
 * @param {Child} [more]
 */
export function questionCard(about, { title, why = [], picture, answers }, more) {
  return h(
    "section",
    { key: "question", class: "card question" },
    h("div", { "aria-live": "polite" }, h("p", { class: "hint" }, about), h("h3", {}, title)),
    picture,
    h("div", { class: "answers" }, answers),
    why.map((text) => h("p", { class: "why" }, text)),
    more,
  );
}

/**
 * A page's keyboard finds it by `data-answer`.
 * @type {(key: string, text: Child, give?: () => unknown, look?: string) => Child}
 */
export const answer = (key, text, give, look = "main") =>
  give && button(text, give, { class: look, "data-answer": key });

/** @param {string[]} texts */
const paragraphs = (texts) => texts.map((text) => h("p", {}, text));

/**
 * @param {ShownSheet} sheet
 * @param {Question} question
 * @returns {Asked}
 */
export function asked({ judged, picture, replies }, question) {
  /** @param {number} count */
  const boxByBox = (count) => answer("box-by-box", t.boxByBox(count), replies.boxByBox, "small");

  switch (question.kind) {
    case "variant":
      return {
        title: t.looksLike(judged.readAsName, judged.variantName),
        picture: wholeSheet(picture),
        answers: [
          answer("recognise", t.recogniseIt, replies.recognise, "main wide"),
          boxByBox(question.boxes),
        ],
      };
    case "retake":
      return {
        title: t.betterRetake,
        picture: [paragraphs(question.why), wholeSheet(picture, judged)],
        answers: [
          answer("retake", t.retake, replies.retake, "main wide"),
          boxByBox(question.boxes),
        ],
      };
    case "reading":
      return {
        title: question.twoGames ? t.whichGame : t.whichReading,
        picture: wholeSheet(picture),
        answers: question.choices.map(({ key, text, total }) => {
          const label = [h("span", {}, capital(text)), " ", h("b", {}, figure(total))];
          return answer(key, label, () => replies.reading(key, text), "main wide choice");
        }),
      };
    case "box": {
      const box = /** @type {Box} */ (boxesOf(judged).find((each) => each.id === question.box));
      return {
        title: t.isCrossed(box.name),
        why: question.why.length ? question.why : [t.lookAtPaper],
        picture: closeUp(picture, box) ?? wholeSheet(picture),
        answers: [
          answer("yes", t.yes, () => replies.box(box, true)),
          answer("no", t.no, () => replies.box(box, false)),
        ],
      };
    }
    case "letter":
      return {
        title: t.whichLetter,
        picture: wholeSheet(picture),
        answers: judged.letters.map((each) => answer(each, each, () => replies.letter(each))),
      };
    case "marks":
      return {
        title: question.twoGames ? t.allOfThisGame : t.marksRight,
        picture: [paragraphs(question.why), wholeSheet(picture, judged), points(judged)],
        answers: [answer("yes", t.yes, replies.marksRight), answer("no", t.no, replies.marksWrong)],
      };
  }
}

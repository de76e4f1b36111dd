// One sheet: how its points came about, what has been changed on it, and each of its boxes.
import { h } from "../../shared/view.js";
import { answerBox, changeSheet, removeSheet, saveCase } from "../actions.js";
import { nameOf, titleOf } from "../games.js";
import { judgementOf } from "../judging.js";
import { askForPhoto } from "../photos.js";
import { pictureOf } from "../pictures.js";
import { addressOf } from "../routes.js";
import { state } from "../state.js";
import { capital, figure, t } from "../words.js";
import { button, menu, statusOf } from "./controls.js";
import { sheetFinding } from "./findings.js";
import { gameScreen } from "./game.js";
import { playerPicker } from "./naming.js";
import { boxesOf, boxFace, isCorrected, looksOf, wholeSheet } from "./picture.js";
import { firstQuestion } from "./questions.js";
import { rulesPanel, variantName } from "./rules.js";
/** @import { Child } from "../../shared/view.js" */
/** @import { Box, Game, JudgedSheet, Sheet } from "../types.js" */

/**
 * @param {Game} game
 * @returns {Child}
 */
export function sheetScreen(game) {
  const sheet = game.sheets.find((each) => each.id === state.subject);
  if (!sheet) return gameScreen(game);
  const judgement = judgementOf(game);
  const judged = judgement?.sheets[game.sheets.indexOf(sheet)];
  const asksAboutMarks = judged?.questions[0]?.kind === "marks";
  return [
    h("a", { class: "button quiet back", href: addressOf(game) }, `‹ ${titleOf(state.log, game)}`),
    h(
      "div",
      { key: "title", class: "bar sheet-title" },
      h("h2", {}, nameOf(game, sheet)),
      statusOf(sheet),
      h("b", { class: "total" }, figure(sheet.total)),
    ),
    judgement && firstQuestion(game, judgement, sheet),
    judged &&
      h(
        "section",
        { key: "summary", class: "card" },
        !asksAboutMarks && wholeSheet(sheet, judged),
        points(judged),
        variantNote(game, judged),
      ),
    rulesPanel(game),
    judged &&
      h(
        "ul",
        { class: "findings" },
        judged.findings.map((finding) => sheetFinding(game, sheet, finding)),
      ),
    h(
      "details",
      { key: "player", class: "card" },
      h("summary", {}, sheet.player ? t.otherPlayer : t.namePlayer),
      playerPicker(game, sheet),
    ),
    judged && [boxes(game, sheet, judged), changes(game, sheet, judged)],
    sheetButtons(game, sheet),
  ];
}

/** @param {JudgedSheet} judged */
function points(judged) {
  const parts = judged.points.map(({ key, name, value, written }) =>
    h(
      "div",
      { class: key },
      h("dt", {}, capital(name)),
      h(
        "dd",
        {},
        figure(key === "penalties" ? 0 - value : value),
        written !== null && written !== value && h("small", {}, t.written(written)),
      ),
    ),
  );
  return h("dl", { class: "points" }, parts);
}

/**
 * @param {Game} game
 * @param {JudgedSheet} judged
 */
function variantNote(game, { variant, readAs }) {
  if (!game.variant || game.variant === readAs) return null;
  const say = variant === game.variant ? t.scoredAs : t.cannotBe;
  return h("p", { class: "hint" }, say(variantName(readAs), variantName(game.variant)));
}

/**
 * The boxes are too small for a finger on the whole picture, so each has a button here.
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {JudgedSheet} judged
 */
function boxes(game, sheet, judged) {
  /** @param {Box} box */
  const boxButton = (box) => {
    const corrected = isCorrected(sheet, box);
    const remarks = [
      box.doubtful && t.doubtful,
      box.illegal && t.illegal,
      corrected && t.corrected,
    ];
    const face = [
      boxFace(sheet, box),
      h("span", { class: `caption ${box.colour ?? ""}` }, box.caption ?? t.lock),
    ];
    return button(face, () => answerBox(game, sheet, box, !box.crossed), {
      key: box.id,
      class: `box ${looksOf(sheet, box)}`,
      "aria-label": [box.name, ...remarks].filter(Boolean).join(", "),
      "aria-pressed": box.crossed,
    });
  };
  const lines = judged.lines.map(({ key, boxes }) => [
    h("h4", {}, t.lines[key] ?? key),
    h("div", { class: "boxes" }, boxes.map(boxButton)),
  ]);
  /** @type {[string, string][]} */
  const letters = judged.letters.map((letter) => [letter, letter]);
  return h(
    "section",
    { id: "boxes", class: "card" },
    h("h3", {}, t.tapToChange),
    judged.letter &&
      menu(t.letter, judged.letter, letters, (letter) =>
        changeSheet(game, sheet, t.letterIs(letter), () => ({ letter })),
      ),
    lines,
  );
}

/**
 * Each thing that was said about the sheet, with its own way back.
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {JudgedSheet} judged
 */
function changes(game, sheet, judged) {
  /** @type {(text: string, takeBack: () => unknown) => Child} */
  const item = (text, takeBack) =>
    h(
      "li",
      { key: text, class: "bar" },
      h("span", {}, capital(text)),
      button(t.takeBack, takeBack, { "aria-label": `${t.takeBack}: ${text}` }),
    );
  /** @type {(text: string, fields: Partial<Sheet>) => Child} */
  const said = (text, fields) =>
    item(text, () => changeSheet(game, sheet, t.takenBack(text), () => fields));
  const reading = judged.readings.find((each) => each.key === sheet.reading);
  const items = [
    reading && said(reading.text, { reading: null }),
    sheet.letter && judged.letter && said(t.letterIs(sheet.letter), { letter: null }),
    ...boxesOf(judged)
      .filter((box) => isCorrected(sheet, box))
      .map((box) => item(t.boxIs(box.name, box.crossed), () => answerBox(game, sheet, box, null))),
    sheet.checked && said(t.marksChecked, { checked: false }),
  ].filter(Boolean);
  return (
    items.length > 0 &&
    h("section", { key: "changes", class: "card changes" }, [
      h("h3", {}, t.changes),
      h("ul", {}, items),
    ])
  );
}

/**
 * @param {Game} game
 * @param {Sheet} sheet
 */
function sheetButtons(game, sheet) {
  const picture = pictureOf(sheet.picture);
  const remove = async () => {
    if (await removeSheet(game, sheet)) location.replace(addressOf(game));
  };
  return h(
    "div",
    { key: "buttons" },
    h(
      "p",
      { class: "actions" },
      button(t.retake, () => askForPhoto("camera", sheet.id)),
      button(t.removeSheet, remove),
    ),
    picture &&
      h(
        "details",
        {},
        h("summary", {}, t.misread),
        h("p", {}, t.aboutCases),
        sheet.status === "review"
          ? h("p", {}, t.answerFirst)
          : button(t.saveCase, () => saveCase(game, sheet, picture)),
      ),
  );
}

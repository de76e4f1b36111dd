// One sheet: how its points came about, what has been changed on it, and each of its boxes.
import { button } from "../../shared/controls.js";
import { boxesCard } from "../../shared/sheet/boxes.js";
import { points, sheetFinding, statusBadge } from "../../shared/sheet/findings.js";
import { boxesOf, wholeSheet } from "../../shared/sheet/picture.js";
import { h } from "../../shared/view.js";
import { capital, figure, t } from "../../shared/words.js";
import { answerBox, changeSheet, removeSheet, saveCase } from "../actions.js";
import { nameOf, titleOf } from "../games.js";
import { judgementOf } from "../judging.js";
import { askForPhoto } from "../photos/queue.js";
import { pictureOf } from "../pictures.js";
import { shownSheet } from "../replies.js";
import { addressOf } from "../routes.js";
import { state } from "../state.js";
import { gameScreen } from "./game.js";
import { playerPicker } from "./naming.js";
import { firstQuestion } from "./questions.js";
import { rulesPanel, variantName } from "./rules.js";
import { scansCard } from "./scans.js";
/** @import { Child } from "../../shared/view.js" */
/** @import { JudgedSheet } from "../../shared/sheet/types.js" */
/** @import { Changes, Game, Sheet } from "../types.js" */

/**
 * @param {Game} game
 * @returns {Child}
 */
export function sheetScreen(game) {
  const sheet = game.sheets.find((each) => each.ids.includes(state.subject));
  if (!sheet) return gameScreen(game);
  const judgement = judgementOf(game);
  const judged = judgement?.sheets[game.sheets.indexOf(sheet)];
  const shown = judged && shownSheet(game, sheet, judged);
  const inQuestion = ["marks", "retake"].includes(judged?.questions[0]?.kind ?? "");
  return [
    h("a", { class: "button quiet back", href: addressOf(game) }, `‹ ${titleOf(state.log, game)}`),
    h(
      "div",
      { key: "title", class: "bar sheet-title" },
      h("h2", {}, nameOf(game, sheet)),
      judged && statusBadge(judged.status),
      h("b", { class: "total" }, figure(sheet.total)),
    ),
    judgement && firstQuestion(game, judgement, sheet),
    shown &&
      !inQuestion &&
      h("section", { key: "summary", class: "card" }, [
        wholeSheet(shown.picture, judged),
        points(judged),
        variantNote(game, judged),
      ]),
    rulesPanel(game),
    shown &&
      h(
        "ul",
        { class: "findings" },
        judged.findings.map((finding) => sheetFinding(finding, shown.replies)),
      ),
    h(
      "details",
      { key: "player", class: "card" },
      h("summary", {}, sheet.player ? t.otherPlayer : t.namePlayer),
      playerPicker(game, sheet),
    ),
    shown && [boxesCard(shown), changes(game, sheet, judged)],
    scansCard(game, sheet),
    sheetButtons(game, sheet, pictureOf(judged?.picture ?? null)),
  ];
}

/**
 * @param {Game} game
 * @param {JudgedSheet} judged
 */
function variantNote(game, { variant, readAs, readAsName }) {
  if (!game.variant || game.variant === readAs) return null;
  const say = variant === game.variant ? t.scoredAs : t.cannotBe;
  return h("p", { class: "hint" }, say(readAsName, variantName(game.variant)));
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
  /** @type {(text: string, fields: Changes) => Child} */
  const said = (text, fields) =>
    item(text, () => changeSheet(game, sheet, t.takenBack(text), fields));
  const reading = judged.readings.find((each) => each.key === sheet.reading);
  const items = [
    reading && said(reading.text, { reading: null }),
    sheet.letter && judged.letter && said(t.letterIs(sheet.letter), { letter: null }),
    ...boxesOf(judged)
      .filter((box) => box.corrected)
      .map((box) => item(t.boxIs(box.name, box.crossed), () => answerBox(game, sheet, box, null))),
    sheet.checked && said(t.marksChecked, { checked: null }),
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
 * @param {ReturnType<typeof pictureOf>} picture
 */
function sheetButtons(game, sheet, picture) {
  const remove = async () => {
    if (await removeSheet(game, sheet)) location.replace(addressOf(game));
  };
  return h(
    "div",
    { key: "buttons" },
    h(
      "p",
      { class: "actions" },
      button(t.retake, () => askForPhoto("camera", { game: game.id, replaces: sheet.id })),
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

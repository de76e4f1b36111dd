// One game: who won, what is still to be asked, and the way to the next photo.
import { button } from "../../shared/controls.js";
import {
  findingItem,
  sheetFinding,
  statusBadge,
  writtenOtherwise,
} from "../../shared/sheet/findings.js";
import { boxesOf, wholeSheet } from "../../shared/sheet/picture.js";
import { h } from "../../shared/view.js";
import { day, figure, t } from "../../shared/words.js";
import { countBoth, deleteGame, enterByHand, nextGame, setRules } from "../actions.js";
import { awaitsPhoto, eveningOf, isPlayed, isSettled, nameOf, ranking, titleOf } from "../games.js";
import { judgementOf } from "../judging.js";
import { mayGoLive } from "../live/camera.js";
import { askForPhoto } from "../photos/queue.js";
import { pictureOf } from "../pictures.js";
import { shownSheet } from "../replies.js";
import { state } from "../state.js";
import { verdict } from "./controls.js";
import { keeping } from "./keeping.js";
import { playerPicker } from "./naming.js";
import { firstQuestion } from "./questions.js";
import { rulesPanel, usualVariant } from "./rules.js";
/** @import { Child } from "../../shared/view.js" */
/** @import { Game, Judgement } from "../types.js" */

/**
 * @param {Game} game
 * @returns {Child}
 */
export function gameScreen(game) {
  const judgement = judgementOf(game);
  const tonight = eveningOf(state.log, state.log.current).includes(game);
  const title = titleOf(state.log, game) + (tonight ? "" : ` · ${day(game.played)}`);
  if (!isPlayed(game)) {
    return [
      h("section", { key: "welcome", class: "welcome" }, [
        h("p", { class: "hint" }, title),
        h("h2", {}, t.welcome),
        h("p", {}, t.howToPhotograph),
      ]),
      photoButtons(game),
      rulesPanel(game),
      awaitsPhoto(game) && gameButtons(game),
      keeping(!isSecureContext),
    ];
  }
  const settled = isSettled(game);
  return [
    h(
      "section",
      { key: "winner", class: `winner ${settled ? "settled" : ""}`, "aria-live": "polite" },
      h("p", {}, settled ? title : `${title} · ${t.notFinal}`),
      h("h2", {}, verdict(ranking(game), settled)),
    ),
    judgement && firstQuestion(game, judgement),
    rankingList(game, judgement),
    rulesPanel(game),
    usualVariant(game),
    game.ids.length > 1 &&
      h(
        "p",
        { key: "twins", class: "card bar" },
        t.scoredTwice,
        button(t.countBoth, () => countBoth(game)),
      ),
    judgement && findings(game, judgement),
    naming(game),
    game.sheets.length > 1 && everyoneHere(game),
    photoButtons(game),
    gameButtons(game),
  ];
}

/**
 * @param {Game} game
 * @param {Judgement} [judgement]
 */
export function rankingList(game, judgement) {
  const rows = ranking(game).map(({ sheet, name, total, rank }) => {
    const judged = judgement?.sheets[game.sheets.indexOf(sheet)];
    const corrected = judged ? boxesOf(judged).filter((box) => box.corrected).length : 0;
    const remarks = [
      !sheet.scans.length && t.enteredByHand,
      sheet.scans.length > 1 && t.fromPhotos(sheet.scans.length),
      corrected > 0 && t.correctedCount(corrected),
    ].map((text) => text && h("small", {}, text));
    return h(
      "li",
      { key: sheet.id },
      h(
        "a",
        { href: `#sheet/${sheet.id}` },
        h("span", { class: "rank" }, rank),
        h(
          "span",
          { class: "who" },
          h("span", { class: "name" }, name),
          remarks,
          judged && writtenOtherwise(judged),
          statusBadge(sheet.status),
        ),
        h("b", { class: "total" }, figure(total)),
      ),
    );
  });
  return rows.length > 0 && h("ol", { class: "card ranking", "aria-label": t.ranking }, rows);
}

/**
 * Notes wait on each sheet's own screen.
 * @param {Game} game
 * @param {Judgement} judgement
 */
function findings(game, judgement) {
  const items = [
    ...game.sheets.flatMap((sheet, n) =>
      judgement.sheets[n].findings
        .filter(({ code, kind }) => kind === "error" || code === "left-standing")
        .map((finding) =>
          sheetFinding(
            finding,
            shownSheet(game, sheet, judgement.sheets[n]).replies,
            nameOf(game, sheet),
          ),
        ),
    ),
    ...judgement.findings.map((finding) => findingItem(finding)),
  ];
  return items.length > 0 && h("ul", { class: "findings" }, items);
}

/** @param {Game} game */
function naming(game) {
  const sheet = game.sheets.find((each) => each.player === null);
  return (
    sheet &&
    h(
      "section",
      { key: "naming", class: "card naming" },
      h("h3", { "aria-live": "polite" }, t.whose(nameOf(game, sheet), figure(sheet.total))),
      wholeSheet(pictureOf(sheet.scans.at(-1)?.picture ?? null)),
      playerPicker(game, null),
    )
  );
}

/** @param {Game} game */
function everyoneHere(game) {
  const complete = !game.complete;
  const onchange = () =>
    setRules(game, complete ? t.everyoneHere : t.notEveryoneHere, { complete });
  const box = h("input", { type: "checkbox", checked: game.complete, onchange });
  return h("label", { key: "complete", class: "check" }, box, t.everyoneHere);
}

/** @param {Game} game */
function photoButtons(game) {
  const [first, live] = [!isPlayed(game), mayGoLive()];
  const look = first ? "main camera first" : "camera";
  return h(
    "div",
    { key: "photo", class: "photo-buttons" },
    live && h("a", { class: `button ${look}`, href: `#live/${game.id}` }, t.goLive),
    button(first ? t.takePhoto : t.addPhoto, () => askForPhoto("camera"), {
      class: live ? "camera" : look,
    }),
    button(t.pickPhotos, () => askForPhoto("gallery"), { class: "quiet" }),
    button(t.byHand, () => enterByHand(game), { class: "quiet" }),
  );
}

/** @param {Game} game */
function gameButtons(game) {
  const current = game.id === state.log.current;
  return h(
    "div",
    { key: "game", class: "photo-buttons" },
    current && button(t.nextGame, () => nextGame(game), { key: "next", class: "main camera" }),
    game.sheets.length > 0 && h("a", { class: "button quiet", href: `#share/${game.id}` }, t.share),
    button(t.deleteGame, () => deleteGame(game), { key: "delete", class: "quiet" }),
  );
}

// What a result asks of the referee. The questions about its marks are those of the table page.
import { sheetFinding } from "../../shared/sheet/findings.js";
import { boxesOf } from "../../shared/sheet/picture.js";
import { asked, questionCard } from "../../shared/sheet/questions.js";
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import { decide, sheetNumbered } from "../server.js";
import { address, say, state, update } from "../state.js";
import { actions, button, folded, hint, linkButton } from "./controls.js";
import { ownersForm } from "./owners.js";
import { paper, pictureOf, rule, score, shownSheet } from "./sheet.js";
/** @import { Child } from "../../shared/view.js" */
/** @import { JudgedSheet } from "../../shared/sheet/types.js" */
/** @import { Result } from "../types.js" */

const TIME_TO_SEE_MS = 500;
const MOST_NAMED = 6;
/** @type {Record<string, {key: string, seen: boolean}>} The question in each slot of the screen. */
const shown = {};

/**
 * Takes no answer until it has been on the screen for a moment, so that a second tap or key
 * cannot answer the next question unseen.
 * @param {string} slot
 * @param {string} key Another key is another question.
 * @param {boolean} ready Whether all that it shows has loaded.
 * @param {Child} content
 */
export function onceSeen(slot, key, ready, content) {
  if (ready && !state.busy && shown[slot]?.key !== key) {
    const mine = { key, seen: false };
    shown[slot] = mine;
    setTimeout(() => {
      mine.seen = true;
      update();
    }, TIME_TO_SEE_MS);
  }
  const disabled = state.busy || shown[slot]?.key !== key || !shown[slot].seen;
  return h("fieldset", { key, class: "asking", disabled }, content);
}

/** @param {Result} entry */
export function question(entry) {
  const content = contentFor(entry);
  const key = [entry.id, entry.version, entry.state].join();
  return content && onceSeen("sheet", key, pictureOf(entry) !== undefined, content);
}

/** @param {string | null} text */
const title = (text) => h("legend", {}, text);

/** @param {Result} entry */
function contentFor(entry) {
  const { judged, proposal } = entry;
  /** @type {(text: string, action: string) => Child} */
  const main = (text, action) => button(text, () => rule(entry, action), { class: "main" });
  if (proposal) {
    const other = proposal.other && sheetNumbered(proposal.other).value;
    const answers = [
      proposal.take && main(proposal.take, "take"),
      main(proposal.decline, "decline"),
    ];
    return [title(entry.question), other && paper(other, false), actions(answers)];
  }
  switch (entry.state) {
    case "unassigned":
      return [title(entry.question), whose(entry)];
    case "duplicate":
      return duplicates(entry);
    case "blank":
      return [
        title(say("This sheet has no marks.")),
        actions(main(say("Count it as 0 points"), "accept")),
      ];
    case "review":
      if (entry.gone)
        return [title(entry.question), actions(main(say("Confirm the result"), "confirm"))];
      return judged && aboutTheMarks(entry, judged);
    case "illegal":
      return (
        entry.unruled &&
        judged && [
          title(say("This breaks a rule.")),
          h(
            "ul",
            { class: "findings" },
            judged.findings.map((each) => sheetFinding(each, shownSheet(entry, judged).replies)),
          ),
          actions(main(say("Uphold the rule: {n} points", { n: entry.total }), "uphold")),
        ]
      );
  }
  return null;
}

/**
 * @param {Result} entry
 * @param {JudgedSheet} judged
 */
function aboutTheMarks(entry, judged) {
  const { questions } = judged;
  /** @type {(crossed: boolean) => string} */
  const readAs = (crossed) =>
    boxesOf(judged)
      .flatMap((box) => (box.doubtful && box.crossed === crossed ? box.name : []))
      .join(", ");
  const allAtOnce =
    questions.length > 2 &&
    folded(
      say("Answer for all {n} at once", { n: questions.length }),
      readAs(true) && h("p", {}, say("Read as crossed: {boxes}", { boxes: readAs(true) })),
      readAs(false) && h("p", {}, say("Read as empty: {boxes}", { boxes: readAs(false) })),
      button(say("All of these are right"), () => rule(entry, "accept")),
    );
  const first = questions[0] ?? { kind: "marks", why: [], twoGames: false };
  return questionCard(
    t.toCheck(questions.length || 1),
    asked(shownSheet(entry, judged), first),
    allAtOnce,
  );
}

/** @param {number[]} numbers */
function loaded(numbers) {
  const entries = numbers.flatMap((number) => sheetNumbered(number).value ?? []);
  return entries.length === numbers.length ? entries : [];
}

/** @param {Result} entry */
function whose(entry) {
  const entries = loaded(entry.beside).filter((e) => e.id === entry.id || e.state === "unassigned");
  return (
    entries.length > 0 && ownersForm(entries, (owners) => decide("assign", owners), say("Assign"))
  );
}

/** @param {Result} entry */
function duplicates(entry) {
  const entries = loaded([entry.id, ...entry.rivals].sort((a, b) => a - b));
  /** @param {Result} one */
  const crosses = ({ judged }) =>
    (judged ? boxesOf(judged) : []).flatMap((box) => (box.crossed ? box.name : []));
  /** @param {Result} one */
  const column = (one) => {
    const own = crosses(one).filter((box) =>
      entries.some((other) => !crosses(other).includes(box)),
    );
    const boxes = own.length > MOST_NAMED ? say("{n} boxes", { n: own.length }) : own.join(", ");
    return h(
      "div",
      { key: one.id },
      paper(one),
      h("p", {}, score(one), boxes && h("small", {}, say("Only here: {boxes}", { boxes }))),
      button(say("Keep #{n}", { n: one.id }), () => rule(one, "keep"), { class: "main" }),
      linkButton(say("Open #{n}", { n: one.id }), address("sheet", one.id), {
        class: "button quiet",
      }),
    );
  };
  return [
    title(
      say("{player} has {n} sheets for round {round}.", { ...entry, n: entry.rivals.length + 1 }),
    ),
    hint(say("Keep one, and the rest are voided. If one is somebody else's, open it.")),
    h("div", { class: "side-by-side" }, entries.map(column)),
  ];
}

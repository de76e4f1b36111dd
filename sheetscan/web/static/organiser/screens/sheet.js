// One result's evidence: photo, reading, findings and decisions. The referee can change it here.
import { boxesCard } from "../../shared/sheet/boxes.js";
import { findingItem, points, sheetFinding } from "../../shared/sheet/findings.js";
import { boxesOf } from "../../shared/sheet/picture.js";
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import {
  actions,
  button,
  card,
  downloadButton,
  field,
  folded,
  foldedUntilOpen,
  form,
  hint,
  menu,
  numberField,
  variantOptions,
} from "../parts/controls.js";
import { adjustForm, decisionList } from "../parts/decisions.js";
import { ownersForm } from "../parts/owners.js";
import { question } from "../parts/question.js";
import { heading, paper, rule, shownSheet, wholePhoto } from "../parts/sheet.js";
import { decide, sheetNumbered } from "../server.js";
import { isOrganiser, mayDecide, say, state, update } from "../state.js";
/** @import { Child } from "../../shared/view.js" */
/** @import { Result, Typed, Values } from "../types.js" */

/** @param {string} number */
export function sheetScreen(number) {
  const { value: entry, error } = sheetNumbered(Number(number) || 0);
  if (!entry) return error && h("p", { class: "alert" }, error);
  const settled = entry.picture && entry.judged && !entry.judged.questions.length;
  return [
    sheetCard(entry),
    card(say("Decisions"), decisionList(entry.decisions)),
    entry.photos.length > 0 && card(say("The photo"), photos(entry)),
    isOrganiser()
      ? card(
          say("Save"),
          actions(
            downloadButton(say("This page, for the player"), `sheets/${entry.id}/evidence`),
            settled && downloadButton(say("As a test case"), `sheets/${entry.id}/case`),
          ),
          settled && hint(t.aboutCases),
        )
      : hint(say("Is something misread? Show this page to the organiser.")),
  ];
}

/** @param {Result} entry */
const photos = (entry) => [
  entry.photos.length > 1 && hint(t.fromPhotos(entry.photos.length)),
  entry.photos.map(({ sheet, file }) =>
    h("div", { key: sheet }, file && wholePhoto(sheet), hint(file ?? entry.source), [
      mayDecide() &&
        sheet !== entry.id &&
        button(t.thisIsAnother, () => rule(entry, "split", { other: sheet })),
    ]),
  ),
  mayDecide() &&
    folded(
      t.samePaperAs,
      form(
        say("Combine"),
        ({ other }) => rule(entry, "merge", { other: Number(other) }),
        numberField(say("The other sheet's number"), "other", { max: 99999, required: true }),
      ),
    ),
];

/**
 * @param {Result} entry
 * @param {Child[]} more Further buttons.
 */
export function sheetCard(entry, ...more) {
  const asking = mayDecide() && question(entry);
  const withOthers =
    entry.state === "duplicate" || (entry.state === "unassigned" && entry.beside.length > 1);
  const pictured = entry.state === "review" && entry.judged?.questions[0]?.kind === "marks";
  const isVoid = entry.state === "void";
  const voiding = button(isVoid ? say("Restore") : say("Void it"), () =>
    rule(entry, isVoid ? "restore" : "void"),
  );
  return h(
    "article",
    { key: entry.id, class: "card" },
    heading(entry),
    isVoid && h("p", {}, say("This sheet is void, and does not count.")),
    asking || (entry.question && h("p", {}, entry.question)),
    !(asking && !entry.proposal && (withOthers || pictured)) && reading(entry, Boolean(asking)),
    mayDecide() && [tools(entry), actions(more, voiding)],
  );
}

/**
 * @param {Result} entry
 * @param {boolean} asking
 */
function reading(entry, asking) {
  const { judged } = entry;
  if (!judged)
    return [
      paper(entry),
      h("p", {}, say("The referee entered a total of {n}.", { n: entry.total })),
    ];
  const boxes =
    boxesOf(judged)
      .flatMap((box) => (box.crossed ? box.name : []))
      .join(", ") || say("none");
  const { replies } = shownSheet(entry, judged);
  const own = asking && entry.state === "illegal" ? [] : judged.findings;
  const doubts = asking ? [] : judged.questions.flatMap((each) => ("why" in each ? each.why : []));
  return [
    paper(entry),
    h("p", { class: entry.picture ? "unseen" : "hint" }, say("Crossed: {boxes}", { boxes })),
    hint(judged.variantName, " ", judged.letter),
    points(judged),
    h("ul", { class: "findings" }, [
      doubts.map((text) => findingItem({ code: "doubt", kind: "warning", text })),
      own.map((each) => (mayDecide() ? sheetFinding(each, replies) : findingItem(each))),
      entry.table_findings.map((each) => findingItem(each)),
    ]),
  ];
}

/** @param {Result} entry */
function tools(entry) {
  const { judged } = entry;
  const setVariant = (/** @type {Values} */ { variant }) => {
    const [key, letter] = variant.split(" ");
    return rule(entry, "variant", { key, letter: letter || null });
  };
  return [
    judged && [
      foldedUntilOpen(`boxes ${entry.id}`, say("Correct the marks"), () =>
        boxesCard(shownSheet(entry, judged)),
      ),
      folded(
        say("Change the variant"),
        form(
          say("Change"),
          setVariant,
          menu(t.variant, "variant", variantOptions(entry.grid), {
            start: `${judged.variant} ${judged.letter ?? ""}`,
          }),
        ),
      ),
    ],
    entry.state !== "unassigned" &&
      folded(
        say("Change player, round or table"),
        ownersForm([entry], (owners) => decide("assign", owners), say("Assign")),
      ),
    folded(
      say("Count a plain total instead"),
      form(
        say("Count this total"),
        ({ total }) => rule(entry, "total", { points: Number(total) }),
        numberField(t.total, "total", { min: -20, required: true }),
      ),
    ),
    entry.counts && folded(say("Adjust the points"), adjustForm(entry.player, entry.round)),
    folded(
      say("Give a reason"),
      field(say("Why you decide so, for the log"), "why", {
        value: state.reason,
        maxlength: 300,
        oninput: (/** @type {Typed} */ { target }) => update({ reason: target.value }),
      }),
    ),
  ];
}

// What a sheet asks of the referee, with the reason and the answers together at the top.
import { h } from "../../shared/view.js";
import { decide, fetched } from "../server.js";
import { address, state, update } from "../state.js";
import { actions, button, folded, hint } from "./controls.js";
import { ownersForm } from "./owners.js";
import { closeUp, findings, nameOf, paper, pictureOf } from "./sheet.js";

/** @typedef {import("../../shared/view.js").Child} Child */

const TIME_TO_SEE_MS = 500;
/** @type {Record<string, {key: string, seen: boolean}>} The question in each slot of the screen. */
const shown = {};

/**
 * @param {any} entry
 * @param {string} action
 * @param {object} [details]
 */
export const rule = (entry, action, details) =>
  decide(`sheets/${entry.id}`, { action, version: entry.version, ...details });

/**
 * Takes no answer until it has been on the screen for a moment, so that a second tap or key
 * cannot answer the next question unseen.
 * @param {string} slot
 * @param {string} key Another key is another question.
 * @param {boolean} ready Whether all that it shows has loaded.
 * @param {Child[]} content
 */
export function asked(slot, key, ready, ...content) {
  if (ready && !state.busy && shown[slot]?.key !== key) {
    const mine = { key, seen: false };
    shown[slot] = mine;
    setTimeout(() => {
      mine.seen = true;
      update();
    }, TIME_TO_SEE_MS);
  }
  const disabled = state.busy || shown[slot]?.key !== key || !shown[slot].seen;
  return h("fieldset", { key, class: "question", disabled }, content);
}

/** @param {any} entry */
export function question(entry) {
  const content = contentFor(entry);
  const key = [entry.id, entry.version, entry.state, entry.doubtful[0]].join();
  return content && asked("sheet", key, pictureOf(entry) !== undefined, content);
}

/** @param {any} entry */
function contentFor(entry) {
  const accept = (/** @type {string} */ text) =>
    actions(button(text, () => rule(entry, "accept"), { class: "main", shortcut: "a" }));
  switch (entry.state) {
    case "unassigned":
      return [title(entry.question), whose(entry)];
    case "duplicate":
      return duplicates(entry);
    case "blank":
      return [title("This sheet has no marks."), accept("Count it as 0 points")];
    case "review":
      if (entry.readings.length) return readings(entry);
      if (entry.findings.some((/** @type {any} */ each) => each.code === "two-games")) {
        const how =
          "Take the other game's marks off under Correct the marks, or count a plain total.";
        const done = accept(`The marks are right now: ${entry.total} points`);
        return [title("Which marks belong to this game?"), reasons(entry), hint(how), done];
      }
      if (entry.doubtful.length) return doubt(entry);
      return [title("Are the marks read right?"), reasons(entry), accept("They are right")];
    case "illegal":
      return brokenRules(entry);
  }
  return null;
}

const title = (/** @type {string} */ text) => h("legend", {}, text);

/** @type {(entry: any, box?: string) => Child} */
const reasons = (entry, box) =>
  findings(
    entry.findings.filter(
      (/** @type {any} */ each) => each.label === "Check" && (!box || each.boxes.includes(box)),
    ),
  );

/** @type {(numbers: number[]) => any[] | null} */
function loaded(numbers) {
  const entries = numbers.map((number) => fetched(`sheets/${number}`).value);
  return entries.every(Boolean) ? entries : null;
}

/** @param {any} entry */
function whose(entry) {
  const isOpen = (/** @type {any} */ other) =>
    other.id === entry.id || other.state === "unassigned";
  const entries = loaded(entry.beside)?.filter(isOpen);
  return entries && ownersForm(entries, (owners) => decide("assign", owners));
}

/** @param {any} entry */
function duplicates(entry) {
  const entries = loaded([entry.id, ...entry.rivals].sort((a, b) => a - b)) ?? [];
  const column = (/** @type {any} */ one) => {
    /** @type {string[]} */
    const own = one.marked.filter((/** @type {string} */ box) =>
      entries.some((other) => !other.marked.includes(box)),
    );
    const differs =
      own.length > 6 ? `${own.length} boxes` : own.map((box) => nameOf(one, box)).join(", ");
    return h(
      "div",
      { key: one.id },
      paper(one),
      h(
        "p",
        {},
        h("b", {}, `${one.total} points`),
        own.length > 0 && h("small", {}, `Only here: ${differs}`),
      ),
      button(`Keep #${one.id}`, () => rule(one, "keep"), { class: "main" }),
      h("a", { class: "button quiet", href: address("sheet", one.id) }, `Open #${one.id}`),
    );
  };
  return [
    title(`${entry.player} has ${entry.rivals.length + 1} sheets for round ${entry.round}.`),
    hint("Keep one, and the rest are voided. If one is somebody else's, open it."),
    h("div", { class: "side-by-side" }, entries.map(column)),
  ];
}

/** @param {any} entry */
function readings(entry) {
  const choice = (/** @type {any} */ { key, total, text }) =>
    button(`${total} points: ${text}`, () => rule(entry, "choose", { key }), { class: "main" });
  return [
    title("This sheet can be read in two ways."),
    reasons(entry, entry.disputed[0]),
    actions(entry.readings.map(choice)),
  ];
}

/** @param {any} entry */
function doubt(entry) {
  const [box, ...more] = entry.doubtful;
  /** @type {(text: string, action: string, shortcut: string) => Child} */
  const answer = (text, action, shortcut) =>
    button(text, () => rule(entry, action, { boxes: [box] }), { class: "main", shortcut });
  return [
    title(
      `Is ${nameOf(entry, box)} crossed?${more.length ? ` (${more.length} more to check)` : ""}`,
    ),
    reasons(entry, box),
    closeUp(entry, box),
    actions(answer("Crossed", "mark", "y"), answer("Empty", "clear", "n")),
    more.length > 1 && allAtOnce(entry),
  ];
}

/** @param {any} entry */
function allAtOnce(entry) {
  /** @type {string[]} */
  const boxes = entry.doubtful;
  /** @type {(word: string, crossed: boolean) => Child} */
  const readAs = (word, crossed) => {
    const own = boxes.filter((box) => entry.marked.includes(box) === crossed);
    const names = own.map((box) => nameOf(entry, box)).join(", ");
    return names && h("p", {}, h("b", {}, `Read as ${word}: `), names);
  };
  return folded(
    `Answer for all ${boxes.length} at once`,
    readAs("crossed", true),
    readAs("empty", false),
    actions(button("All of these are right", () => rule(entry, "accept"))),
  );
}

/** @param {any} entry */
function brokenRules(entry) {
  /** @type {any[]} */
  const open = entry.findings.filter((/** @type {any} */ each) => each.open);
  const marks = open.filter((each) => each.boxes.length);
  const stand = (/** @type {any} */ { boxes, cost }) => {
    const text = `Let ${marks.length > 1 ? nameOf(entry, boxes[0]) : "it"} stand: ${entry.total + cost} points`;
    return button(text, () => rule(entry, "stand", { boxes }));
  };
  const uphold = button(`Uphold the rule: ${entry.total} points`, () => rule(entry, "uphold"), {
    class: "main",
  });
  return (
    open.length > 0 && [
      title("This breaks a rule."),
      findings(open),
      actions(uphold, marks.map(stand)),
    ]
  );
}

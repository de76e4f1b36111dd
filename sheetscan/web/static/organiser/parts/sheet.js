// A result's title, points and pictures, and how the referee answers the shared sheet view.
import { wholeSheet } from "../../shared/sheet/picture.js";
import { h } from "../../shared/view.js";
import { figure } from "../../shared/words.js";
import { decide, fetched, undo } from "../server.js";
import { address, draft, say } from "../state.js";
/** @import { JudgedSheet, ShownSheet } from "../../shared/sheet/types.js" */
/** @import { Result, Summary } from "../types.js" */

/**
 * @param {Result} entry
 * @param {string} action
 * @param {object} [details]
 */
export const rule = (entry, action, details) =>
  decide(`sheets/${entry.id}`, { action, version: entry.version, ...details });

/** @param {Summary} entry */
export const stateOf = ({ state }) =>
  ({
    ok: say("OK"),
    illegal: say("Illegal marks"),
    review: say("To be checked"),
    unassigned: say("To be assigned"),
    duplicate: say("Duplicate"),
    blank: say("No marks"),
    void: say("Void"),
  })[state];

/** @param {Summary} entry */
function badge(entry) {
  const kind = ["ok", "illegal", "void"].includes(entry.state) ? entry.state : "review";
  return h("span", { class: `status ${kind}` }, stateOf(entry));
}

/**
 * No score is shown without its adjustment.
 * @param {Summary} entry
 */
export function score({ total, adjustment, state }) {
  const by = `${adjustment > 0 ? "+" : ""}${figure(adjustment)}`;
  return h(
    "span",
    { class: `total ${state}` },
    h("b", {}, figure(total)),
    adjustment !== 0 &&
      h("small", {}, say("adjusted by {by} to {to}", { by, to: figure(total + adjustment) })),
  );
}

/** @param {Summary} entry */
export const heading = (entry) =>
  h("div", { class: "bar heading" }, [
    h("div", {}, h("h3", {}, entry.title), [
      h("span", { class: "hint" }, say("Sheet #{n}", { n: entry.id })),
      " ",
      badge(entry),
    ]),
    score(entry),
  ]);

/** @param {Summary} entry */
export const sheetLink = (entry) =>
  h("a", { class: "bar", href: address("sheet", entry.id) }, [
    h("span", {}, entry.title, " ", badge(entry)),
    score(entry),
  ]);

/** @param {Summary[]} entries */
export const sheetList = (entries) =>
  h(
    "ul",
    { class: "list" },
    entries.map((entry) => h("li", { key: entry.id }, sheetLink(entry))),
  );

/**
 * Undefined while it loads, and null if there is none.
 * @param {Result} entry
 */
export function pictureOf({ id, picture }) {
  if (!picture) return null;
  const { value, error } = fetched("picture", `sheets/${id}/picture?as=${picture}`, "once");
  return error ? null : value && { ...value, url: `data:image/jpeg;base64,${value.jpeg}` };
}

/**
 * @param {Result} entry
 * @param {boolean} [framed] Whether it shows what was read.
 */
export function paper(entry, framed = true) {
  const picture = pictureOf(entry);
  if (picture === undefined) return h("div", { class: "picture loading" });
  return wholeSheet(picture, (framed && entry.judged) || undefined);
}

/**
 * @param {Result} entry
 * @param {JudgedSheet} judged
 * @returns {ShownSheet}
 */
export function shownSheet(entry, judged) {
  const standing = entry.decisions.filter((each) => each.action === "stand" && !each.undone_by);
  return {
    judged,
    picture: pictureOf(entry) ?? null,
    replies: {
      box: ({ id }, crossed) => rule(entry, crossed ? "mark" : "clear", { boxes: [id] }),
      reading: (key) => rule(entry, "choose", { key }),
      letter: (letter) => rule(entry, "variant", { key: judged.variant, letter }),
      stand: (boxes, stands) =>
        stands ? rule(entry, "stand", { boxes }) : undo(standing.map(({ id }) => id)),
      marksRight: () => rule(entry, "accept"),
      marksWrong() {
        draft(`folded boxes ${entry.id}`, { open: false })[1]({ open: true });
        document.getElementById("boxes")?.scrollIntoView();
      },
    },
  };
}

/** @param {number} number A sheet's. */
export const wholePhoto = (number) =>
  h("img", {
    class: "photo",
    loading: "lazy",
    src: `../page/sheets/${number}/photo`,
    alt: say("The photo, with this sheet framed"),
  });

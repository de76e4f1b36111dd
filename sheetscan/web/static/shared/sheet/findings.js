// What the rules have to say about a sheet.
import { button } from "../controls.js";
import { h } from "../view.js";
import { capital, figure, t } from "../words.js";
/** @import { Child } from "../view.js" */
/** @import { Finding, JudgedSheet, Replies, Status } from "./types.js" */

/** @param {Status} status */
export const statusBadge = (status) =>
  status !== "ok" && h("span", { class: `status ${status}` }, t.statuses[status]);

/** @param {{total: number, written: number | null}} points */
export const writtenOtherwise = ({ total, written }) =>
  written !== null && written !== total && h("small", {}, t.written(written));

/** @param {JudgedSheet} judged */
export function points(judged) {
  /** @param {JudgedSheet["points"][number]} part */
  const column = ({ key, name, value, written }) =>
    h("div", { class: key }, h("dt", {}, capital(name)), [
      h("dd", {}, figure(key === "penalties" ? 0 - value : value), [
        writtenOtherwise({ total: value, written }),
      ]),
    ]);
  const total = { key: "sum", name: t.total, value: judged.total, written: judged.written };
  const parts = writtenOtherwise(judged) ? [...judged.points, total] : judged.points;
  return h("dl", { class: "points" }, parts.map(column));
}

/**
 * An item for a list of the class `findings`.
 * @param {Finding} finding
 * @param {string} [whose]
 * @param {Child} [more]
 */
export function findingItem({ code, kind, text }, whose, more) {
  const label = [whose, t.kinds[kind]].filter(Boolean).join(" · ");
  const words = h("p", {}, label && h("b", {}, `${label}: `), text);
  return h("li", { key: `${whose} ${code} ${text}`, class: kind }, words, more);
}

/**
 * An illegal mark comes with what it cost, and can be allowed; an allowed one can be struck again.
 * @param {JudgedSheet["findings"][number]} finding
 * @param {Pick<Replies, "stand">} replies
 * @param {string} [whose]
 */
export function sheetFinding(finding, replies, whose) {
  const { code, kind, boxes, cost } = finding;
  /** @type {(text: string, stands: boolean) => Child} */
  const toggle = (text, stands) => button(text, () => replies.stand(boxes, stands));
  const illegal = kind === "error" && boxes.length > 0;
  return findingItem(finding, whose, [
    illegal && h("p", { class: "bar" }, h("b", {}, t.cost(cost)), toggle(t.letItStand, true)),
    code === "left-standing" && h("p", { class: "actions" }, toggle(t.applyRule, false)),
  ]);
}

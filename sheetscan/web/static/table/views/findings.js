// What the rules have to say about a sheet.
import { h } from "../../shared/view.js";
import { letStand } from "../actions.js";
import { t } from "../words.js";
import { button } from "./controls.js";
/** @import { Child } from "../../shared/view.js" */
/** @import { Finding, Game, JudgedSheet, Sheet } from "../types.js" */

/**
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
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {JudgedSheet["findings"][number]} finding
 * @param {string} [whose]
 */
export function sheetFinding(game, sheet, finding, whose) {
  const { code, kind, boxes, cost } = finding;
  /** @type {(text: string, stands: boolean) => Child} */
  const toggle = (text, stands) => button(text, () => letStand(game, sheet, boxes, stands));
  const illegal = kind === "error" && boxes.length > 0;
  return findingItem(finding, whose, [
    illegal && h("p", { class: "bar" }, h("b", {}, t.cost(cost)), toggle(t.letItStand, true)),
    code === "left-standing" && h("p", { class: "actions" }, toggle(t.applyRule, false)),
  ]);
}

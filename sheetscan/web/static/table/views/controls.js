// Small parts that several screens use.
import { h } from "../../shared/view.js";
import { figure, listed, t } from "../words.js";
/** @import { Child, Props } from "../../shared/view.js" */
/** @import { Sheet } from "../types.js" */

const LONGEST_NAME = 40;

/**
 * @param {Child} text
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export const button = (text, onclick, props) =>
  h("button", { type: "button", onclick: () => onclick(), ...props }, text);

/**
 * @param {string} label
 * @param {string} value
 * @param {[string, string][]} options Values and their texts.
 * @param {(value: string, text: string) => unknown} onchange
 */
export function menu(label, value, options, onchange) {
  /** @param {{target: HTMLSelectElement}} event */
  const chosen = ({ target }) => onchange(target.value, target.selectedOptions[0].text);
  const items = options.map(([value, text]) => h("option", { key: value, value }, text));
  return h("label", {}, label, h("select", { value, onchange: chosen }, items));
}

/**
 * A name that is there already is selected, so that typing replaces it.
 * @param {string} label
 * @param {string} value
 * @param {(name: string) => Promise<boolean>} onname
 */
export function nameForm(label, value, onname) {
  /** @param {Event & {target: HTMLFormElement}} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (event.target.elements[0]);
    const typed = field.value;
    if (!typed.trim()) return;
    if (!value) field.value = ""; // for the next name
    if (!(await onname(typed)) && !field.value) field.value = typed;
  };
  const field = h("input", {
    type: "text",
    value,
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "done",
    onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select(),
  });
  return h(
    "form",
    { class: "name-form", onsubmit },
    h("label", {}, label, field),
    h("button", {}, t.ok),
  );
}

/** @param {Sheet} sheet */
export const statusOf = ({ status }) =>
  status !== "ok" && h("span", { class: `status ${status}` }, t.statuses[status]);

/**
 * "Anna wins with 62".
 * @param {{name: string, total: number, rank: number}[]} ranking
 * @param {boolean} settled
 */
export function verdict(ranking, settled) {
  const names = ranking.filter((entry) => entry.rank === 1).map((entry) => entry.name);
  if (!names.length) return t.noResult;
  const total = figure(ranking[0].total);
  if (ranking.length === 1) return t.scores(names[0], total);
  return (settled ? t.wins : t.leads)(listed(names), names.length, total);
}

/**
 * A table that may be wider than the screen.
 * @param {string} label
 * @param {Child[]} heads
 * @param {Child[][]} rows Each begins with its heading.
 */
export function table(label, heads, rows) {
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([first, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "div",
    { class: "card scrolls", role: "region", "aria-label": label, tabindex: 0 },
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}

// Small parts that several screens use.
import { h } from "../../shared/view.js";
import { figure, listed, t } from "../../shared/words.js";
/** @import { Child } from "../../shared/view.js" */

const LONGEST_NAME = 40;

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

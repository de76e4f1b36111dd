// Buttons and menus, for all pages.
import { h } from "./view.js";
/** @import { Child, Props } from "./view.js" */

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
 * @param {string[][]} options Each a value and its text.
 * @param {(value: string, text: string) => unknown} onchange
 */
export function menu(label, value, options, onchange) {
  /** @param {{target: HTMLSelectElement}} event */
  const chosen = ({ target }) => onchange(target.value, target.selectedOptions[0].text);
  const items = options.map(([value, text]) => h("option", { key: value, value }, text));
  return h("label", {}, label, h("select", { value, onchange: chosen }, items));
}

// Buttons, fields and forms, as every screen has them.
import { h } from "../../shared/view.js";
import { language } from "../../shared/words.js";
import { draft, say, state } from "../state.js";
/** @import { Child, Props } from "../../shared/view.js" */
/** @import { Typed, Values } from "../types.js" */

/**
 * Its text is its identity, so the focus never finds itself on a button with another meaning.
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Props} [props] `shortcut` is a key that presses it.
 */
export function button(text, onclick, { shortcut, ...props } = {}) {
  const hint = shortcut && h("kbd", { "aria-hidden": true }, shortcut.toUpperCase());
  const own = { key: text, type: "button", onclick, "aria-keyshortcuts": shortcut };
  return h("button", { ...own, ...props }, text, hint);
}

/** @type {(text: string, href: string, props?: Props) => Child} */
export const linkButton = (text, href, props) =>
  h("a", { key: text, class: "button", href, ...props }, text);

/** @type {(text: string, path: string, props?: Props) => Child} */
export const downloadButton = (text, path, props) =>
  linkButton(text, `../page/${path}${path.includes("?") ? "&" : "?"}language=${language}`, {
    download: "",
    ...props,
  });

/** @type {(text: string, onFiles: (files: File[]) => void, props?: Props) => Child} */
export function fileButton(text, onFiles, { main, ...props } = {}) {
  const onchange = (/** @type {Typed} */ { target }) => {
    const files = [...(target.files ?? [])];
    target.value = ""; // or the same file could not be picked again
    if (files.length) onFiles(files);
  };
  const input = h("input", { type: "file", class: "unseen", onchange, ...props });
  return h("label", { key: text, class: main ? "button main" : "button" }, text, input);
}

/** @type {(label: string, name: string, props?: Props) => Child} */
export const field = (label, name, props) =>
  h(
    "label",
    { key: name },
    label,
    h("input", { name, type: "text", autocomplete: "off", ...props }),
  );

/** @type {(label: string, name: string, props?: Props) => Child} */
export const numberField = (label, name, props) =>
  field(label, name, { type: "number", min: 1, max: 999, ...props });

/**
 * A menu keeps what was picked in it, since `selected` only says where it starts.
 * @param {string} label
 * @param {string} name
 * @param {[string | number, string][]} options Each one's value and text.
 * @param {Props} [props] `start` is the value that it shows at first.
 */
export function menu(label, name, options, { start, ...props } = {}) {
  const items = options.map(([value, text]) =>
    h("option", { key: value, value, selected: value === start }, text),
  );
  return h("label", { key: name }, label, h("select", { key: start, name, ...props }, items));
}

/** @type {(text: Child, props: Props) => Child} */
export const checkbox = (text, props) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", ...props }), text);

/**
 * @param {string} action The text of its button.
 * @param {(values: Values, form: HTMLFormElement) => unknown} send
 * @param {Child[]} fields
 */
export function form(action, send, ...fields) {
  const onsubmit = (/** @type {Event & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    send(/** @type {Values} */ (Object.fromEntries(new FormData(event.target))), event.target);
  };
  return h(
    "form",
    { key: action, class: "fields", onsubmit },
    fields,
    h("button", { class: "main" }, action),
  );
}

/** @type {(title: string, ...content: Child[]) => Child} */
export const folded = (title, ...content) =>
  h("details", { key: title }, h("summary", {}, title), content);

/**
 * For content that is costly, such as pictures: it is made only while it is unfolded.
 * @param {string} name Tells it from others with the same title.
 * @param {string} title
 * @param {() => Child} make
 */
export function foldedUntilOpen(name, title, make) {
  const [{ open }, pick] = draft(`folded ${name}`, { open: false });
  const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ { target }) =>
    pick({ open: target.open });
  return h("details", { key: title, open, ontoggle }, h("summary", {}, title), open && make());
}

/** @type {(title: string, ...content: Child[]) => Child} */
export const card = (title, ...content) =>
  h("section", { key: title, class: "card" }, h("h3", {}, title), content);

/** @type {(...content: Child[]) => Child} */
export const actions = (...content) => h("div", { class: "actions" }, content);

/** @type {(...content: Child[]) => Child} */
export const hint = (...content) => h("p", { class: "hint" }, content);

/** @param {string | null | undefined} text */
export const numberIn = (text) => (text ? Number(text) : null);

/** @param {number} n */
export const sheetsMissing = (n) =>
  n > 1 ? say("{n} sheets missing", { n }) : say("1 sheet missing");

/** @param {string[]} lines */
export const paragraphs = (lines) => lines.map((line) => h("p", {}, line));

/** @type {(names: string[]) => [string, string][]} */
export const asOptions = (names) => names.map((name) => [name, name]);

/** @returns {string[]} */
export const playersByName = () => [...state.event.players].sort(Intl.Collator().compare);

/** Suggestions for the fields with `list: "players"`. */
export const playerList = () =>
  h(
    "datalist",
    { id: "players" },
    playersByName().map((value) => h("option", { value })),
  );

/**
 * Each variant, and each letter of one that has letters, as "key letter".
 * @param {string} [grid] Only those with these boxes.
 * @returns {[string, string][]}
 */
export function variantOptions(grid) {
  return Object.entries(state.setup.variants)
    .filter(([, variant]) => !grid || variant.grid === grid)
    .flatMap(
      ([
        key,
        {
          name,
          blank: { letters },
        },
      ]) =>
        (letters.length ? letters : [""]).map(
          (letter) => /** @type {[string, string]} */ ([`${key} ${letter}`, `${name} ${letter}`]),
        ),
    );
}

/** @param {Child[][]} rows The first is the header, and the second column names the row. The third decides. */
export function table([header, ...rows]) {
  const line = (/** @type {Child[]} */ row) =>
    h(
      "tr",
      {},
      row.map((cell, n) => (n === 1 ? h("th", { scope: "row" }, cell) : h("td", {}, cell))),
    );
  const head = h(
    "tr",
    {},
    header.map((cell) => h("th", { scope: "col" }, cell)),
  );
  return h("table", { class: "ranking" }, h("thead", {}, head), h("tbody", {}, rows.map(line)));
}

/** @type {(label: string, rows: Child[][]) => Child} */
export const scrollingTable = (label, rows) =>
  h("div", { class: "card wide", role: "region", "aria-label": label, tabindex: 0 }, table(rows));

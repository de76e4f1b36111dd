// Draws a page from a description of it. Elements are changed in place, so focus, caret and scroll
// position survive a redraw. Text only ever goes in as text nodes, never as HTML.

/**
 * Attributes by their HTML names, and:
 * - `key`: the element's identity among its siblings. Another key is another element.
 * - `onclick`, `oninput` and so on: listeners.
 * - `style`: an object, since the pages' security policy forbids style attributes.
 * - `value`, `checked`: what a control shows.
 * - `mounted`: called once with the new element, when it is in the page.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {{tag: string, props: Props, children: (View | string)[]}} View */
/** @typedef {View | string | number | boolean | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = new Set(["key", "mounted", "checked"]);
const CONTROLS = new Set(["input", "select", "textarea"]);

/** @type {WeakMap<Node, View>} What each element was last drawn from. */
const drawn = new WeakMap();

/**
 * Describes an element. Children that are false, null or undefined are left out.
 * @param {string} tag
 * @param {Props} [props]
 * @param {Children} children
 * @returns {View}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: flatten(children) };
}

/**
 * Makes `parent` hold these children. If the focused element goes, the focus stays close by.
 * @param {Element} parent
 * @param {Children} children
 */
export function render(parent, ...children) {
  const focused = document.activeElement;
  const around = [];
  for (let node = focused; node && parent.contains(node); node = node.parentElement) {
    around.push(node);
  }
  /** @type {(() => void)[]} */
  const afterwards = [];
  patchChildren(parent, flatten(children), afterwards);
  const nearest = around.find((node) => node.isConnected);
  if (nearest instanceof HTMLElement && document.activeElement !== focused) {
    if (nearest.tabIndex < 0) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  }
  for (const call of afterwards) call();
}

/**
 * @param {Children} children
 * @returns {(View | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (typeof child === "number") return [String(child)];
    return child && child !== true ? [child] : [];
  });
}

/** @param {View | string | undefined} view */
const identity = (view) =>
  typeof view === "object" ? `${view.tag} ${view.props.key ?? view.props.id ?? ""}` : "";

/**
 * @param {Element} parent
 * @param {(View | string)[]} views
 * @param {(() => void)[]} afterwards
 */
function patchChildren(parent, views, afterwards) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes]) {
    const name = identity(drawn.get(node));
    if (!name && !(node instanceof Text)) node.remove();
    else spare.set(name, [...(spare.get(name) ?? []), node]);
  }
  const nodes = views.map(
    (view) => spare.get(identity(view))?.shift() ?? create(view, parent, afterwards),
  );
  for (const node of [...spare.values()].flat()) node.remove();

  // Moving an element takes its focus away, so the others move around the focused one.
  const fixed = nodes.find((node) => node.contains(document.activeElement));
  let next = parent.firstChild;
  nodes.forEach((node, n) => {
    const view = views[n];
    if (node === next || node === fixed) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof view === "object") patch(/** @type {HTMLElement} */ (node), view, afterwards);
    else if (node.nodeValue !== view) node.nodeValue = view;
  });
}

/**
 * @param {View | string} view
 * @param {Element} parent
 * @param {(() => void)[]} afterwards
 * @returns {ChildNode}
 */
function create(view, parent, afterwards) {
  if (typeof view === "string") return document.createTextNode(view);
  const inSvg = view.tag === "svg" || parent.namespaceURI === SVG;
  const element = inSvg
    ? document.createElementNS(SVG, view.tag)
    : document.createElement(view.tag);
  if (view.props.mounted) afterwards.push(() => view.props.mounted(element));
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {View} view
 * @param {(() => void)[]} afterwards
 */
function patch(element, view, afterwards) {
  const [before, now] = [drawn.get(element)?.props ?? {}, view.props];
  const isControl = CONTROLS.has(view.tag);
  drawn.set(element, view);
  for (const name of Object.keys({ ...before, ...now })) {
    if (NOT_ATTRIBUTES.has(name) || (isControl && name === "value")) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), forward);
    else if (name === "style") setStyle(element, before.style ?? {}, now.style ?? {});
    else if (now[name] !== before[name]) setAttribute(element, name, now[name]);
  }
  patchChildren(element, view.children, afterwards);
  if (isControl) setControl(/** @type {HTMLInputElement} */ (element), before, now);
}

/**
 * The one listener of every element. It calls the handler of the latest description.
 * @param {Event} event
 */
function forward(event) {
  drawn.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`]?.(event);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else if (value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string>} before
 * @param {Record<string, string>} now
 */
function setStyle(element, before, now) {
  for (const name of Object.keys({ ...before, ...now })) {
    if (now[name] !== before[name]) element.style.setProperty(name, now[name] ?? null);
  }
}

/**
 * What a person is typing stays, until the description asks for another text than it did before.
 * @param {HTMLInputElement} control
 * @param {Props} before
 * @param {Props} now
 */
function setControl(control, before, now) {
  if ("checked" in now) control.checked = Boolean(now.checked);
  if (!("value" in now)) return;
  const value = String(now.value ?? "");
  const asked = control instanceof HTMLSelectElement || now.value !== before.value;
  if (asked && control.value !== value) control.value = value;
}

// Building the page. Text only ever goes in as text nodes, never as HTML.

export const byId = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== null) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat().filter((child) => child || child === 0);

// Keeps the keyboard's focus and an enlarged sheet's scroll position through a redraw.
export function redraw(parent, ...children) {
  const active = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = active?.dataset.key;
  const scrolled = [...parent.querySelectorAll(".viewport")].map((node) => node.scrollLeft);
  parent.replaceChildren(...present(children));
  parent.querySelectorAll(".viewport").forEach((node, n) => (node.scrollLeft = scrolled[n] ?? 0));
  if (!active) return;
  const same = [...parent.querySelectorAll("[data-key]")].find((node) => node.dataset.key === key);
  (same ?? parent.querySelector("[data-key]"))?.focus({ preventScroll: true });
}

export function button(text, onclick, { key, main, id } = {}) {
  const attributes = { onclick, class: main ? "main" : null, "aria-keyshortcuts": key };
  const hint = key && el("kbd", { "aria-hidden": true }, key.toUpperCase());
  return el("button", { type: "button", "data-key": id ?? text, ...attributes }, text, hint);
}

export function announce(text) {
  byId("spoken").textContent = text;
}

export function complain(error) {
  const alert = el("div", { class: "alert bar" }, el("span", {}, error.message));
  alert.append(button("Close", () => alert.remove()));
  byId("alerts").replaceChildren(alert);
  alert.scrollIntoView({ block: "nearest" });
}

export function onFiles(input, handle) {
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = "";
    byId("alerts").replaceChildren();
    files.forEach(handle);
  });
}

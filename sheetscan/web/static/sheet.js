// One sheet: its picture with a button on each box, its points and its findings.
import { button, el } from "./dom.js";

const STATUS = { ok: "✓ OK", illegal: "! Illegal marks", review: "? Please check" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const enlarged = new Set();

export const totalOf = (sheet) =>
  el("span", { class: "total" }, el("b", {}, sheet.score.total), el("small", {}, " points"));

// `answer(box, crossed)` is null for someone who may only look.
export function sheetBody(id, sheet, picture, answer) {
  const status = el("span", { class: `status ${sheet.status}` }, STATUS[sheet.status]);
  const boxes = Object.keys(sheet.boxes);
  const placed = boxes.filter((box) => picture?.places[box]);
  const loose = answer ? boxes.filter((box) => !placed.includes(box)) : [];
  const toggle = (box) => boxButton(id, sheet, box, picture?.places[box], answer);
  return [
    el("p", { class: "bar" }, el("span", { class: "hint" }, sheet.title), status),
    picture && paper(id, picture, placed.map(toggle), answer),
    loose.length > 0 && el("p", { class: "actions" }, loose.map(toggle)),
    points(sheet),
    el("ul", { class: "findings" }, sheet.findings.map((f) => el("li", {}, el("b", {}, `${f.label}: `), f.message))),
  ];
}

function boxButton(id, sheet, box, place, answer) {
  const crossed = sheet.marked.includes(box);
  const flag = ["doubtful", "illegal"].find((kind) => sheet[kind].includes(box));
  const node = el("button", {
    class: `box ${flag ?? ""}`,
    "data-key": `${id} ${box}`,
    "aria-label": sheet.boxes[box] + (flag ? `, ${flag}` : ""),
    "aria-pressed": crossed,
    disabled: answer ? null : "",
    onclick: () => answer(box, !crossed),
  }, !place && sheet.boxes[box]);
  ["left", "top", "width", "height"].forEach((side, n) => place && (node.style[side] = `${100 * place[n]}%`));
  return node;
}

function paper(id, picture, toggles, answer) {
  const { url: src, width, height } = picture;
  const image = el("img", { src, width, height, alt: "The straightened sheet" });
  const group = el("div", { class: "paper", role: "group", "aria-label": "Boxes; use the arrow keys" }, image, toggles);
  // One stop for the Tab key, instead of fifty.
  const enter = (target) => toggles.forEach((toggle) => (toggle.tabIndex = toggle === target ? 0 : -1));
  enter(toggles[0]);
  group.addEventListener("focusin", (event) => enter(event.target));
  group.addEventListener("keydown", (event) => moveFocus(event, toggles));
  const viewport = el("div", { class: `viewport ${enlarged.has(id) ? "enlarged" : ""}` }, group);
  const zoom = button("Enlarge", () => {
    enlarged[viewport.classList.toggle("enlarged") ? "add" : "delete"](id);
    zoom.setAttribute("aria-pressed", enlarged.has(id));
  }, { id: `${id} zoom` });
  zoom.setAttribute("aria-pressed", enlarged.has(id));
  const hint = el("span", { class: "hint" }, answer ? "Tap a box to change it." : "Misread? Tell the organiser.");
  return el("div", {}, viewport, el("div", { class: "bar" }, hint, zoom));
}

function moveFocus(event, toggles) {
  const [dx, dy] = ARROWS[event.key] ?? [];
  if (dx === undefined) return;
  event.preventDefault();
  const distance = (toggle) => {
    const [x, y] = [toggle.offsetLeft - event.target.offsetLeft, toggle.offsetTop - event.target.offsetTop];
    const ahead = x * dx + y * dy;
    return ahead > toggle.offsetWidth / 2 ? ahead + 4 * Math.abs(x * dy + y * dx) : Infinity;
  };
  const [nearest] = toggles.filter((toggle) => distance(toggle) < Infinity).sort((a, b) => distance(a) - distance(b));
  nearest?.focus();
}

function points(sheet) {
  const names = ["red", "yellow", "green", "blue", ...(sheet.has_bonus ? ["bonus"] : []), "penalties"];
  return el("dl", { class: "points" }, names.map((name) => {
    const [value, written] = [sheet.score[name], sheet.written?.[name] ?? null];
    const shown = name === "penalties" && value ? `−${value}` : value;
    const beside = written !== null && written !== value && el("small", {}, `written ${written}`);
    return el("div", { class: name }, el("dt", {}, name), el("dd", {}, shown, beside));
  }));
}

// The first doubtful box, enlarged, with one tap or key for each answer.
export function question(id, sheet, picture, answer, keys) {
  const [box] = sheet.doubtful;
  if (!box) return null;
  const more = sheet.doubtful.length > 1 ? ` (${sheet.doubtful.length} to check)` : "";
  return el("div", { class: "question" },
    el("h3", {}, `Is ${sheet.boxes[box]} crossed?${more}`),
    picture?.places[box] && crop(picture, picture.places[box], sheet.boxes[box]),
    el("p", { class: "actions" },
      button("Crossed", () => answer(box, true), { key: keys && "y", main: true, id: `${id} yes` }),
      button("Empty", () => answer(box, false), { key: keys && "n", main: true, id: `${id} no` })));
}

function crop(picture, [left, top, width, height], name) {
  const canvas = el("canvas", { width: 600, height: 330, role: "img", "aria-label": `Close-up of ${name}` });
  const image = new Image();
  image.onload = () => {
    const context = canvas.getContext("2d");
    const zoom = 160 / (height * picture.height);
    const [across, down] = [picture.width * zoom, picture.height * zoom];
    context.drawImage(image, 300 - (left + width / 2) * across, 165 - (top + height / 2) * down, across, down);
    Object.assign(context, { strokeStyle: "#9c009c", lineWidth: 6 });
    context.strokeRect(288 - (width * across) / 2, 73, width * across + 24, 184);
  };
  image.src = picture.url;
  return canvas;
}

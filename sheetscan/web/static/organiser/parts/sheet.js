// A sheet's picture, boxes, points and findings.
import { h } from "../../shared/view.js";
import { fetched } from "../server.js";

/** @type {Record<string, string>} */
const STATES = {
  ok: "OK",
  illegal: "Illegal marks",
  review: "To be checked",
  unassigned: "To be assigned",
  duplicate: "Duplicate",
  blank: "No marks",
  void: "Void",
};
const CROP_BOXES = { across: 5, down: 2.2 };

/** @param {{state: string}} entry */
export function badge({ state }) {
  const kind = ["ok", "illegal", "void"].includes(state) ? state : "review";
  return h("span", { class: `status ${kind}` }, STATES[state]);
}

/** @param {any} entry */
export function heading(entry) {
  const total = h("span", { class: `total ${entry.state}` }, h("b", {}, entry.total), " points");
  const about = h("span", { class: "hint" }, `Sheet #${entry.id}`);
  return h(
    "div",
    { class: "bar" },
    h("div", {}, h("h3", {}, entry.title), about, " ", badge(entry)),
    total,
  );
}

/**
 * Undefined while it loads, and null if there is none. Its boxes have the ids of the variant.
 * @param {any} entry
 */
export function pictureOf(entry) {
  if (!entry.file) return null;
  const { value, error } = fetched(
    `sheets/${entry.id}/picture?as=${entry.variant}`,
    entry.read_as.join() + entry.file,
  );
  return error ? null : value;
}

/** @param {number[]} place Left, top, width and height, as shares of the whole. */
const at = ([left, top, width, height]) => ({
  left: `${100 * left}%`,
  top: `${100 * top}%`,
  width: `${100 * width}%`,
  height: `${100 * height}%`,
});

/**
 * @param {any} entry
 * @param {string} box
 */
function kindOf(entry, box) {
  const kind = ["doubtful", "illegal", "marked"].find((each) => entry[each].includes(box));
  return [kind, entry.corrected.includes(box) && "corrected"].filter(Boolean).join(" ");
}

/**
 * @param {any} entry
 * @param {boolean} [framed] Whether it shows what was read.
 */
export function paper(entry, framed = true) {
  const picture = pictureOf(entry);
  if (!picture) return picture === undefined && h("div", { class: "paper loading" });
  const { url: src, width, height, places } = picture;
  const frames = Object.keys(framed && entry.entered_total === null ? places : {})
    .filter((box) => kindOf(entry, box))
    .map((box) =>
      h("span", { class: kindOf(entry, box), "data-box": box, style: at(places[box]) }),
    );
  const image = h("img", { src, width, height, alt: `Sheet ${entry.id}` });
  return h("div", { class: "paper" }, image, frames);
}

/**
 * One box with its neighbours, enlarged.
 * @param {any} entry
 * @param {string} box
 */
export function closeUp(entry, box) {
  const picture = pictureOf(entry);
  if (!picture?.places[box]) return picture === undefined && h("div", { class: "close-up" });
  const [left, top, width, height] = picture.places[box];
  const across = CROP_BOXES.across * width;
  const down = (across * picture.width * CROP_BOXES.down) / CROP_BOXES.across / picture.height;
  const [x, y] = [left + width / 2, top + height / 2];
  const whole = at([0.5 - x / across, 0.5 - y / down, 1 / across, 1 / down]);
  const [wide, high] = [(1.2 * width) / across, (1.2 * height) / down];
  return h(
    "div",
    { class: "close-up" },
    h("img", { src: picture.url, alt: `Close-up of ${nameOf(entry, box)}`, style: whole }),
    h("span", { style: at([0.5 - wide / 2, 0.5 - high / 2, wide, high]) }),
  );
}

/** @type {(entry: any, box: string) => string} */
export const nameOf = (entry, box) =>
  entry.lines.flat().find((/** @type {any} */ each) => each.id === box)?.name ?? box;

/**
 * Every box as a button that a finger can hit.
 * @param {any[][]} lines
 * @param {string[]} marked
 * @param {(box: string, crossed: boolean) => void} toggle
 */
export function boxGrid(lines, marked, toggle) {
  const boxButton = (/** @type {any} */ { id, name, caption, colour }) => {
    const crossed = marked.includes(id);
    const about = { "aria-label": name, "aria-pressed": crossed, class: colour };
    return h(
      "button",
      { key: id, type: "button", ...about, onclick: () => toggle(id, !crossed) },
      caption,
    );
  };
  return lines.map((line) =>
    h(
      "div",
      { class: "boxes" },
      h("span", { class: "hint" }, lineName(line[0].name)),
      line.map(boxButton),
    ),
  );
}

/** @param {string} first The name of a line's first box. */
const lineName = (first) => first.replace(/ \d+/, "");

/** @param {any} entry */
export function points(entry) {
  if (!entry.parts.length) return h("p", {}, `The referee entered a total of ${entry.total}.`);
  const part = (/** @type {string} */ name) => {
    const [value, written] = [entry.score[name], entry.written[name] ?? null];
    const shown = name === "penalties" && value ? `−${value}` : value;
    const beside = written !== null && written !== value && h("small", {}, `written ${written}`);
    return h("div", { class: name }, h("dt", {}, name), h("dd", {}, shown, beside));
  };
  return h("dl", { class: "points" }, entry.parts.map(part));
}

/** @param {any[]} list */
export function findings(list) {
  const cost = (/** @type {any} */ { cost }) => (cost > 0 ? ` That costs ${cost} points.` : "");
  const items = list.map((each) =>
    h("li", {}, h("b", {}, `${each.label}: `), each.text, cost(each)),
  );
  return list.length > 0 && h("ul", { class: "findings" }, items);
}

/** @param {any} entry */
export const wholePhoto = (entry) =>
  h("img", {
    class: "photo",
    loading: "lazy",
    src: `../page/sheets/${entry.id}/photo`,
    alt: "The photo, with this sheet framed",
  });

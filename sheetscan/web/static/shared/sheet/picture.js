// A sheet's picture, whole or in part, with what was made of each box drawn over it.
import { h } from "../view.js";
import { t } from "../words.js";
/** @import { Child, Props } from "../view.js" */
/** @import { Box, JudgedSheet, ShownPicture } from "./types.js" */

/**
 * @param {ShownPicture} picture
 * @param {number[]} area Left, top, width and height.
 * @param {Props} props
 * @param {Child} [drawing]
 */
function part({ url, width, height }, area, props, drawing) {
  const image = h("image", { href: url, width, height });
  return h("svg", { viewBox: area.join(" "), ...props }, image, drawing);
}

/**
 * @param {number[][]} corners
 * @param {number} across In the box's heights.
 * @param {number} down
 */
function around(corners, across, down) {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  const side = Math.max(right - left, bottom - top);
  const [width, height] = [across * side, down * side];
  return [(left + right - width) / 2, (top + bottom - height) / 2, width, height];
}

/** @param {string} label */
const described = (label) => ({ class: "picture", role: "img", "aria-label": label });

/** @param {JudgedSheet} judged */
export const boxesOf = (judged) => judged.lines.flatMap((line) => line.boxes);

/**
 * The classes that say what was made of a box.
 * @param {Box} box
 */
export function looksOf({ crossed, doubtful, illegal, corrected }) {
  const looks = Object.entries({ crossed, doubtful, illegal, corrected });
  return looks.flatMap(([look, has]) => (has ? look : [])).join(" ");
}

/**
 * @param {ShownPicture | null} picture
 * @param {JudgedSheet} [judged] Without it, the picture is bare.
 */
export function wholeSheet(picture, judged) {
  if (!picture) return null;
  const marks = (judged ? boxesOf(judged) : []).map((box) => {
    const [corners, looks] = [picture.outlines[box.id], looksOf(box)];
    if (!corners || !looks) return null;
    const [x, y] = corners[1];
    const sign = box.doubtful ? "?" : box.illegal ? "!" : box.crossed ? "×" : "–";
    return h(
      "g",
      { key: box.id, class: `mark ${looks}` },
      h("polygon", { points: corners.join(" ") }),
      h("circle", { cx: x - 6, cy: y + 2, r: 15 }),
      h("text", { x: x - 6, y: y + 11 }, sign),
    );
  });
  return part(picture, [0, 0, picture.width, picture.height], described(t.sheetPicture), marks);
}

/**
 * Null if the photo does not show the box.
 * @param {ShownPicture | null} picture
 * @param {Box} box
 */
export function closeUp(picture, box) {
  const corners = picture?.outlines[box.id];
  if (!picture || !corners) return null;
  const [x, y, width, height] = around(corners, 1.3, 1.3);
  const ring = h("rect", { class: "ring", x, y, width, height, rx: width / 8 });
  return part(picture, around(corners, 4.4, 2.1), described(t.closeUp(box.name)), ring);
}

/**
 * @param {ShownPicture | null} picture
 * @param {Box} box
 */
export function boxFace(picture, box) {
  const corners = picture?.outlines[box.id];
  return picture && corners && part(picture, around(corners, 1.15, 1.15), { "aria-hidden": true });
}

/** @param {ShownPicture | null} picture */
export function unreadPicture(picture) {
  if (!picture) return null;
  const ring = h("polygon", { class: "ring", points: picture.outlines.unread.join(" ") });
  return part(picture, [0, 0, picture.width, picture.height], described(t.unreadPicture), ring);
}

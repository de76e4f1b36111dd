// Every box as a button. On the whole picture they are too small for a finger.
import { button, menu } from "../controls.js";
import { h } from "../view.js";
import { figure, t } from "../words.js";
import { boxFace, looksOf } from "./picture.js";
/** @import { Box, Replies, ShownSheet } from "./types.js" */

/** @param {Omit<ShownSheet, "replies"> & {replies: Pick<Replies, "box"> & Partial<Replies>}} sheet */
export function boxesCard({ judged, picture, replies }) {
  /** @param {Box} box */
  const boxButton = (box) => {
    const remarks = /** @type {const} */ (["doubtful", "illegal", "corrected"])
      .filter((remark) => box[remark])
      .map((remark) => t[remark]);
    const caption = h("span", { class: `caption ${box.colour ?? ""}` }, box.caption ?? t.lock);
    return button([boxFace(picture, box), caption], () => replies.box(box, !box.crossed), {
      key: box.id,
      class: `box ${looksOf(box)}`,
      "aria-label": [box.name, ...remarks].join(", "),
      "aria-pressed": box.crossed,
    });
  };
  const lines = judged.lines.map(({ key, boxes }) => [
    h("h4", {}, t.lines[key] ?? key),
    h("div", { class: "boxes" }, boxes.map(boxButton)),
  ]);
  const letters = judged.letters.map((letter) => [letter, letter]);
  const [question] = judged.questions;
  const asked = question?.kind === "marks";
  return h(
    "section",
    { id: "boxes", class: "card" },
    h("h3", {}, asked && question.twoGames ? t.tapOtherGameAway : t.tapToChange),
    judged.letter && replies.letter && menu(t.letter, judged.letter, letters, replies.letter),
    lines,
    asked &&
      replies.marksRight &&
      h("p", { class: "actions" }, [
        button(t.rightNow(figure(judged.total)), replies.marksRight, { class: "main" }),
      ]),
  );
}

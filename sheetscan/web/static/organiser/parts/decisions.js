// Decisions as the log has them, and the form for an adjustment.
import { h } from "../../shared/view.js";
import { decide, undo } from "../server.js";
import { address, mayDecide } from "../state.js";
import { button, field, form, numberField } from "./controls.js";

/**
 * @param {any[]} decisions
 * @param {boolean} [withSheets] Whether each links to its sheet.
 */
export function decisionList(decisions, withSheets = false) {
  const item = (/** @type {any} */ { id, text, time, author, sheet, undone_by: undoneBy }) => {
    const about = `No. ${id}, ${time}, ${author}${undoneBy ? `. Undone by ${undoneBy}` : ""}`;
    return h(
      "li",
      { key: id, class: "bar" },
      h("p", {}, h(undoneBy ? "s" : "span", {}, text), h("small", {}, about)),
      withSheets &&
        sheet &&
        h("a", { class: "button quiet", href: address("sheet", sheet) }, `#${sheet}`),
      mayDecide() &&
        !undoneBy &&
        button("Undo", () => undo([id]), { "aria-label": `Undo: ${text}` }),
    );
  };
  return h("ul", { class: "list" }, decisions.map(item));
}

/** @type {(player: string, round: number) => import("../../shared/view.js").Child} */
export const adjustForm = (player, round) =>
  form(
    "Adjust",
    async ({ points, reason }, fields) => {
      if (await decide("adjust", { player, round, points: Number(points), reason })) fields.reset();
    },
    numberField("Points, such as -5", "points", { min: -9999, max: 9999, required: true }),
    field("Reason, shown with the results", "reason", { required: true, maxlength: 300 }),
  );

// Decisions as the log has them, and the form for an adjustment.
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import { decide, undo } from "../server.js";
import { address, mayDecide, say } from "../state.js";
import { button, field, form, hint, linkButton, numberField } from "./controls.js";
/** @import { Decision } from "../types.js" */

/**
 * @param {Decision[]} decisions
 * @param {boolean} [withSheets] Whether each names its sheet, and links to it.
 */
export function decisionList(decisions, withSheets = false) {
  /** @param {Decision} decision */
  const item = ({ id, time, author, sheet, undone_by: name, ...words }) => {
    const text = withSheets ? words.line : words.text;
    const about = [
      say("No. {n}", { n: id }),
      time,
      author,
      name && say("undone by {name}", { name }),
    ];
    return h(
      "li",
      { key: id, class: "bar" },
      h(
        "p",
        {},
        h(name ? "s" : "span", {}, text),
        h("small", {}, about.filter(Boolean).join(", ")),
      ),
      withSheets &&
        sheet &&
        linkButton(`#${sheet}`, address("sheet", sheet), { class: "button quiet" }),
      mayDecide() &&
        !name &&
        button(t.undo, () => undo([id]), { "aria-label": `${t.undo}: ${text}` }),
    );
  };
  return decisions.length
    ? h("ul", { class: "list" }, decisions.map(item))
    : hint(say("None so far."));
}

/**
 * @param {string | null} player
 * @param {number | null} round
 */
export const adjustForm = (player, round) =>
  form(
    say("Adjust"),
    async ({ points, reason }, fields) => {
      if (await decide("adjust", { player, round, points: Number(points), reason })) fields.reset();
    },
    numberField(say("Points, such as -5"), "points", { min: -9999, max: 9999, required: true }),
    field(say("Reason, shown with the results"), "reason", { required: true, maxlength: 300 }),
  );

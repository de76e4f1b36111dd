// One player's sheets and statistics, for everybody to see.
import { h } from "../../shared/view.js";
import { card, hint, scrollingTable } from "../parts/controls.js";
import { sheetList } from "../parts/sheet.js";
import { fetched } from "../server.js";
import { say } from "../state.js";

/** @param {string} name */
export function resultsScreen(name = "") {
  const { value } = fetched("player", `player?${new URLSearchParams({ name })}`);
  /** @param {import("../types.js").Table[number]} line */
  const figure = ([title, number]) =>
    h("tr", {}, h("th", { scope: "row" }, title), h("td", {}, number));
  return [
    h("h2", {}, name),
    value && [
      card(
        say("Sheets"),
        value.sheets.length ? sheetList(value.sheets) : hint(say("None so far.")),
      ),
      value.statistics.length > 0 &&
        card(say("Statistics"), h("table", {}, h("tbody", {}, value.statistics.map(figure))), [
          hint(say("The rows show their average points.")),
        ]),
      value.duels.length > 1 && scrollingTable(say("Against"), value.duels),
    ],
  ];
}

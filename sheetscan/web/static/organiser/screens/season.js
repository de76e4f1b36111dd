// Adds up this event and those whose folders lie next to it.
import { h } from "../../shared/view.js";
import {
  actions,
  checkbox,
  downloadButton,
  form,
  hint,
  menu,
  numberField,
  scrollingTable,
} from "../parts/controls.js";
import { call, complain, fetched } from "../server.js";
import { draft, say, update } from "../state.js";
/** @import { Table, Values } from "../types.js" */

/** @typedef {{table: Table, key: string, notes: string[], query: URLSearchParams}} Season */

export function seasonScreen() {
  const events = fetched("season", "season").value ?? [];
  const [{ season }, pick] = draft("season", { season: /** @type {Season | null} */ (null) });
  const addUp = (/** @type {Values} */ { by, best, ...ticked }) => {
    const query = new URLSearchParams({ by, ...(best && { best }) });
    for (const n of Object.keys(ticked)) query.append("event", events[Number(n)]);
    update({ message: null });
    return call(`season/table?${query}`).then(
      (found) => pick({ season: { ...found, query } }),
      complain,
    );
  };
  const kinds = { html: say("Results page"), xlsx: say("Workbook"), csv: "CSV" };
  return [
    h("h2", {}, say("Season")),
    hint(say("These are the events whose folders lie next to this one's. Tick those that count.")),
    form(
      say("Add up"),
      addUp,
      h(
        "div",
        { class: "whole columns" },
        events.map((name, n) => checkbox(name, { key: name, name: n })),
      ),
      menu(say("Rank by"), "by", [
        ["totals", say("Total")],
        ["place-points", say("Place points")],
      ]),
      numberField(say("Count only each player's best"), "best", { placeholder: say("all") }),
    ),
    season && [
      season.notes.map((note) => h("p", { class: "alert" }, note)),
      scrollingTable(say("Season"), season.table),
      hint(season.key),
      actions(
        Object.entries(kinds).map(([kind, text]) =>
          downloadButton(text, `season/${kind}?${season.query}`),
        ),
      ),
    ],
  ];
}

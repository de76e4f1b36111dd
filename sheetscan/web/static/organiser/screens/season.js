// Adds up this event and those whose folders lie next to it.
import { h } from "../../shared/view.js";
import { checkbox, form, hint, numberField, numberIn, scrollingTable } from "../parts/controls.js";
import { call, complain, fetched } from "../server.js";
import { draft, update } from "../state.js";

export function seasonScreen() {
  /** @type {string[]} */
  const events = fetched("season").value ?? [];
  const [{ result }, pick] = draft("season", {});
  const addUp = (/** @type {Record<string, string>} */ values) => {
    const wish = {
      events: events.filter((_, n) => values[`event ${n}`]),
      best: numberIn(values.best),
    };
    update({ message: null });
    return call("season", wish).then((result) => pick({ result }), complain);
  };
  return [
    h("h2", {}, "Season"),
    hint("These are the events whose folders lie next to this one's. Tick those that count."),
    form(
      "Add up",
      addUp,
      h(
        "div",
        { class: "whole columns" },
        events.map((name, n) => checkbox(name, { key: name, name: `event ${n}` })),
      ),
      numberField("Count only each player's best", "best", { placeholder: "all" }),
    ),
    result && [
      result.notes.map((/** @type {string} */ note) => h("p", { class: "alert" }, note)),
      scrollingTable("Season", result.table),
    ],
  ];
}

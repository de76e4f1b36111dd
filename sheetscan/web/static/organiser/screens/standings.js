// The standings, and for the organiser the way to a published result.
import { h } from "../../shared/view.js";
import {
  actions,
  button,
  card,
  downloadButton,
  folded,
  hint,
  linkButton,
  paragraphs,
  scrollingTable,
} from "../parts/controls.js";
import { decide, undo } from "../server.js";
import { address, isOrganiser, say, state } from "../state.js";

export function standingsScreen() {
  const { headline, provisional, table, key, seatings, final, adjustments, gone } = state.event;
  const seating = !final && seatings.at(-1);
  const linked = table.map(([rank, name, ...cells], n) => [
    rank,
    n ? h("a", { href: address("results", String(name)) }, name) : name,
    ...cells,
  ]);
  return [
    h(
      "h2",
      { id: "standings-heading", class: provisional ? "provisional" : null, role: "status" },
      headline,
    ),
    table.length > 1 ? scrollingTable(say("Standings"), linked) : hint(say("No players yet")),
    hint(key),
    paragraphs([...adjustments, ...missingLines()]),
    gone.length > 0 &&
      h("p", {}, say("These photos are gone. Their results still count."), " ", gone.join(", ")),
    seating &&
      h(
        "div",
        { class: "card" },
        folded(
          say("{round}: who sits where", { round: state.event.titles[seating.round] }),
          seats(seating),
        ),
      ),
    actions(linkButton(say("Show on a projector"), "#projector")),
    isOrganiser() && [closing(), publishing()],
  ];
}

/** @param {import("../types.js").Seating} seating */
const seats = ({ tables, starters }) =>
  tables.map((players, n) =>
    h("p", {}, h("b", {}, say("Table {n}", { n: n + 1 }), ": "), players.join(", "), [
      starters[n] && h("small", {}, say("{name} starts", { name: starters[n] })),
    ]),
  );

/** One line for each round. */
export function missingLines() {
  /** @type {Map<number, string[]>} */
  const rounds = new Map();
  for (const { player, round, table } of state.event.missing) {
    if (!rounds.has(round)) rounds.set(round, []);
    rounds.get(round)?.push(table ? `${player} (${say("table {n}", { n: table })})` : player);
  }
  return [...rounds].map(([round, players]) =>
    say("{round}, missing: {names}.", {
      round: state.event.titles[round],
      names: players.join(", "),
    }),
  );
}

function closing() {
  const { log, provisional, waiting } = state.review;
  if (state.event.final) {
    const closings = log.filter((each) => each.action === "close" && !each.undone_by);
    const reopen = () => undo(closings.map((each) => each.id));
    return card(
      say("The event is closed"),
      hint(say("No photo or decision changes its result.")),
      actions(button(say("Reopen"), reopen)),
    );
  }
  const close = (/** @type {boolean} */ force) => () => decide("close", { force });
  return card(
    say("Close the event"),
    hint(say("After the last round, this makes the result final.")),
    provisional.length > 0
      ? folded(
          say("Close although something waits"),
          h("p", {}, `${provisional.join(", ")}.`),
          actions(button(say("Close as it stands"), close(true))),
        )
      : [
          waiting.length > 0 && hint(say("Illegal marks that you have not ruled on do not count.")),
          actions(button(say("Close as final"), close(false), { class: "main" })),
        ],
  );
}

function publishing() {
  return card(
    say("Publish"),
    actions(
      downloadButton(say("Results page"), "export/html"),
      downloadButton(say("Results page with pictures (ZIP)"), "export/zip"),
      downloadButton(say("Workbook"), "export/xlsx"),
      downloadButton("CSV", "export/csv"),
      downloadButton(say("CSV with semicolons"), "export/csv?separator=semicolon"),
      downloadButton(say("CSV with a line for each sheet"), "export/sheets"),
      linkButton(say("Add up a season"), "#season"),
    ),
  );
}

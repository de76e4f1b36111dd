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
  scrollingTable,
} from "../parts/controls.js";
import { decide, undo } from "../server.js";
import { isOrganiser, state } from "../state.js";

export function standingsScreen() {
  const { headline, provisional, table, key, seatings, final } = state.event;
  const seating = !final && seatings.at(-1);
  const seats = (/** @type {string[]} */ players, /** @type {number} */ n) =>
    h("p", {}, h("b", {}, `Table ${n + 1}: `), players.join(", "));
  return [
    h(
      "h2",
      { id: "standings-heading", class: provisional ? "provisional" : null, role: "status" },
      headline,
    ),
    table.length > 1 ? scrollingTable("Standings", table) : hint("No players yet."),
    hint(key),
    missingLines().map((line) => h("p", {}, line)),
    seating &&
      h(
        "div",
        { class: "card" },
        folded(`${seating.title}: who sits where`, seating.tables.map(seats)),
      ),
    actions(linkButton("Show on a projector", "#projector")),
    isOrganiser() && [closing(), publishing()],
  ];
}

/** One line for each round. */
export function missingLines() {
  /** @type {Map<number, string[]>} */
  const rounds = new Map();
  for (const { player, round, table } of state.event.missing) {
    if (!rounds.has(round)) rounds.set(round, []);
    rounds.get(round)?.push(table ? `${player} (table ${table})` : player);
  }
  return [...rounds].map(([round, players]) => `Missing in round ${round}: ${players.join(", ")}.`);
}

function closing() {
  const { log, provisional, waiting } = state.review;
  if (state.event.final) {
    const closings = log.filter(
      (/** @type {any} */ each) => each.action === "close" && !each.undone_by,
    );
    const reopen = () => undo(closings.map((/** @type {any} */ each) => each.id));
    return card(
      "The event is closed",
      hint("No photo or decision changes its result."),
      actions(button("Reopen", reopen)),
    );
  }
  const close = (/** @type {boolean} */ force) => () => decide("close", { force });
  return card(
    "Close the event",
    hint("After the last round, this makes the result final."),
    provisional.length > 0
      ? folded(
          "Close although something waits",
          h("p", {}, `${provisional.join(", ")}.`),
          actions(button("Close as it stands", close(true))),
        )
      : [
          waiting.length > 0 && hint("Illegal marks that you have not ruled on do not count."),
          actions(button("Close as final", close(false), { class: "main" })),
        ],
  );
}

function publishing() {
  return card(
    "Publish",
    actions(
      downloadButton("Results page", "export/html"),
      downloadButton("Results page with pictures (ZIP)", "export/zip"),
      downloadButton("Workbook", "export/xlsx"),
      downloadButton("CSV", "export/csv"),
      downloadButton("CSV with semicolons", "export/csv?separator=semicolon"),
      linkButton("Add up a season", "#season"),
    ),
  );
}

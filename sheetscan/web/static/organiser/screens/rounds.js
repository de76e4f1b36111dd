// Seating the next round, printing it, and seeing whose sheets are in.
import { h } from "../../shared/view.js";
import {
  actions,
  button,
  card,
  checkbox,
  sheetsMissing,
  downloadButton,
  field,
  fileButton,
  folded,
  form,
  hint,
  linkButton,
  menu,
  numberField,
  playersByName,
} from "../parts/controls.js";
import { score } from "../parts/sheet.js";
import { decide, fetched } from "../server.js";
import { address, draft, mayDecide, say, seatingOf, state, update } from "../state.js";
/** @import { Outcome, Seating, Typed } from "../types.js" */

const SEATING_FILES = ".csv,.tsv,.txt,.xlsx,.json";

/** @param {string} [number] */
export function roundsScreen(number) {
  const { players, seatings, titles } = state.event;
  if (!players.length) {
    return card(
      say("No players yet"),
      actions(linkButton(say("Add the players"), "#setup", { class: "button main" })),
    );
  }
  const seating = seatingOf(Number(number)) ?? seatings.at(-1);
  const link = (/** @type {Seating} */ { round }) =>
    linkButton(titles[round], address("rounds", round), {
      "aria-current": round === seating?.round ? "true" : null,
    });
  return [
    seatings.length > 1 && actions(seatings.map(link)),
    seating && seated(seating),
    mayDecide() && !seatings.at(-1)?.final && nextRound(),
  ];
}

/** @param {Seating} seating */
function seated(seating) {
  const { round, tables, starters } = seating;
  const counted = state.review.sheets.filter((each) => each.round === round && each.counts);
  const sheets = new Map(counted.map((each) => [each.player, each]));
  const missing = new Set(
    state.event.missing.flatMap((each) => (each.round === round ? each.player : [])),
  );
  const seat = (/** @type {string} */ player) => {
    const sheet = sheets.get(player);
    const result = sheet
      ? score(sheet)
      : h("small", {}, missing.has(player) ? say("missing") : say("away"));
    return h(
      "li",
      { key: player },
      h("a", { class: "bar", href: address("player", round, player) }, player, result),
    );
  };
  /** @type {(players: string[], n: number) => import("../../shared/view.js").Child} */
  const tableCard = (players, n) =>
    card(say("Table {n}", { n: n + 1 }), h("ul", { class: "list" }, players.map(seat)), [
      starters[n] && hint(say("{name} starts", { name: starters[n] })),
    ]);
  const unseated =
    seating.final || seating.semi_final
      ? []
      : playersByName().filter((player) => !tables.flat().includes(player));
  return [
    h(
      "h2",
      {},
      `${state.event.titles[round]}: ${missing.size ? sheetsMissing(missing.size) : say("all sheets are in")}`,
    ),
    printing(round),
    h("div", { key: round, class: "tables" }, tables.map(tableCard)),
    hint(say("Tap a player to swap seats, enter a result or note an absence.")),
    unseated.length > 0 &&
      card(
        say("Without a seat in this round"),
        actions(unseated.map((player) => linkButton(player, address("player", round, player)))),
      ),
  ];
}

/** @param {number} round */
function printing(round) {
  const [options, pick] = draft("print", {
    paper: localStorage.getItem("paper") ?? "a4",
    per_page: "4",
    spare: "0",
  });
  const oninput = (/** @type {Typed} */ { target }) => {
    if (target.name === "paper") localStorage.setItem("paper", target.value);
    if (target.validity.valid) pick({ [target.name]: target.value || "0" });
  };
  const warnings = fetched("warnings", "print-warnings", state.event.players.join()).value ?? [];
  /** @type {[string, string][]} */
  const papers = [
    ["a4", "A4"],
    ["letter", "Letter"],
  ];
  return h(
    "div",
    { class: "card" },
    actions(
      downloadButton(
        say("Print the sheets (PDF)"),
        `rounds/${round}/pdf?${new URLSearchParams(options)}`,
        { class: "button main" },
      ),
      linkButton(say("Seats on the projector"), address("projector", round)),
    ),
    warnings.map((warning) => h("p", { class: "alert" }, warning)),
    folded(
      say("Paper, spare sheets, another seating"),
      h(
        "div",
        { class: "fields", oninput },
        menu(say("Paper"), "paper", papers, { value: options.paper }),
        numberField(say("Sheets a page"), "per_page", {
          value: options.per_page,
          max: 6,
          required: true,
        }),
        numberField(say("Spare sheets"), "spare", { min: 0, max: 500, placeholder: 0 }),
      ),
      mayDecide() && actions(importButton(say("Replace this seating from a file"), round)),
    ),
  );
}

/** @type {(text: string, round: number) => import("../../shared/view.js").Child} */
function importButton(text, round) {
  const send = (/** @type {File[]} */ [file]) => {
    const body = new FormData();
    body.append("file", file);
    return seatWith(round, `rounds/${round}/import`, body);
  };
  return fileButton(text, send, { accept: SEATING_FILES });
}

/** @type {(round: number, path: string, body: object) => Promise<void>} */
async function seatWith(round, path, body) {
  const answer = await decide(path, body);
  tieDraft()[1]({ tie: answer?.tie, body });
  if (!answer || answer.tie) return;
  history.replaceState(null, "", address("rounds", round));
  update({ route: ["rounds", String(round)] });
  scrollTo(0, 0);
}

const tieDraft = () => draft("tie", { tie: /** @type {Outcome["tie"]} */ (undefined), body: {} });

/** @param {number} round */
function tieForm(round) {
  const [{ tie, body }] = tieDraft();
  return (
    tie &&
    form(
      say("Seat these"),
      (ticked) => seatWith(round, "rounds/next", { ...body, chosen: Object.keys(ticked) }),
      h("div", { class: "whole" }, [
        h(
          "p",
          {},
          h("b", {}, say("These players tie. Seats left: {n}. Who goes on?", { n: tie.seats })),
        ),
        tie.tied.map((name) => checkbox(name, { key: name, name })),
      ]),
    )
  );
}

function nextRound() {
  const round = state.event.next_round;
  const { present, provisional, settings } = state.review;
  const seatBy = (/** @type {object} */ wish) => seatWith(round, "rounds/next", { round, ...wish });
  const afterSemis = Boolean(state.event.seatings.at(-1)?.semi_final);
  const planned = !afterSemis && (!settings.rounds || round <= settings.rounds);
  const final = form(
    say("Seat the final"),
    ({ top, semi }) => seatBy({ top: Number(top), semi_finals: Boolean(semi) }),
    !afterSemis && checkbox(say("Semi-finals first, for this many players"), { name: "semi" }),
    numberField(say("Players in the final"), "top", {
      min: 2,
      max: 40,
      value: Math.min(4, present.length),
      required: true,
    }),
  );
  return card(
    planned ? say("Next: round {n}", { n: round }) : say("Next: a final, if you play one"),
    provisional.length > 0 &&
      hint(say("Provisional standings: {why}", { why: provisional.join(", ") })),
    attendance(round),
    planned && [
      actions(
        button(say("Seat round {n}, mixed", { n: round }), () => seatBy({ by: "mix" }), {
          class: "main",
        }),
        round > 1 && button(say("Seat by standings"), () => seatBy({ by: "standings" })),
        importButton(say("Seat from a file"), round),
      ),
      hint(
        say(
          "Mixed: players meet again as seldom as possible. By standings: the leaders sit at table 1. A file has a table's names on each line.",
        ),
      ),
    ],
    round > 1 && (planned ? folded(say("Or seat a final"), final) : final),
    tieForm(round),
  );
}

/** @param {number} round */
function attendance(round) {
  const present = new Set(state.review.present);
  const tick = (/** @type {string} */ player) =>
    checkbox(player, {
      checked: present.has(player),
      onchange: () =>
        decide("attendance", {
          action: present.has(player) ? "withdraw" : "return",
          player,
          round,
        }),
    });
  const add = form(
    say("Add"),
    async ({ player }, fields) => {
      if (await decide("attendance", { action: "add", player, round })) fields.reset();
    },
    field(say("A late arrival's name"), "player", { required: true, maxlength: 80 }),
  );
  return h(
    "details",
    {},
    h(
      "summary",
      {},
      say("Who plays: {n} of {count}", { n: present.size, count: state.event.players.length }),
    ),
    add,
    h("div", { class: "columns" }, playersByName().map(tick)),
  );
}

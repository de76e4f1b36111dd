// Seating the next round, printing it, and seeing whose sheets are in.
import { h } from "../../shared/view.js";
import {
  actions,
  button,
  card,
  checkbox,
  counted,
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
import { decide, fetched } from "../server.js";
import { address, draft, mayDecide, seatingOf, state, update } from "../state.js";

const SEATING_FILES = ".csv,.tsv,.txt,.xlsx,.json";

/** @param {string} [number] */
export function roundsScreen(number) {
  /** @type {{players: string[], seatings: any[]}} */
  const { players, seatings } = state.event;
  if (!players.length) {
    return card(
      "No players yet",
      actions(linkButton("Add the players", "#setup", { class: "button main" })),
    );
  }
  const seating = seatingOf(Number(number)) ?? seatings.at(-1);
  const link = (/** @type {any} */ { round, title }) =>
    linkButton(title, address("rounds", round), {
      "aria-current": round === seating.round ? "true" : null,
    });
  return [
    seatings.length > 1 && actions(seatings.map(link)),
    seating && seated(seating),
    mayDecide() && !seatings.at(-1)?.final && nextRound(),
  ];
}

/** @param {any} seating */
function seated(seating) {
  const { round } = seating;
  const ofRound = (/** @type {any[]} */ list) =>
    new Map(
      list
        .filter((each) => each.round === round && each.counts !== false)
        .map((each) => [each.player, each]),
    );
  const [sheets, missing] = [ofRound(state.review.sheets), ofRound(state.event.missing)];
  const seat = (/** @type {string} */ player) => {
    const result = sheets.get(player)?.total ?? (missing.has(player) ? "missing" : "away");
    const link = h(
      "a",
      { class: "bar", href: address("player", round, player) },
      player,
      h(sheets.has(player) ? "b" : "small", {}, result),
    );
    return h("li", { key: player }, link);
  };
  /** @type {string[][]} */
  const tables = seating.tables;
  const unseated = seating.final
    ? []
    : playersByName().filter((player) => !tables.flat().includes(player));
  return [
    h(
      "h2",
      {},
      `${seating.title}: ${missing.size ? `${counted(missing.size, "sheet")} missing` : "all sheets are in"}`,
    ),
    printing(round),
    h(
      "div",
      { key: round, class: "tables" },
      tables.map((table, n) => card(`Table ${n + 1}`, h("ul", { class: "list" }, table.map(seat)))),
    ),
    hint("Tap a player to swap seats, enter a result or note an absence."),
    unseated.length > 0 &&
      card(
        "Without a seat in this round",
        actions(unseated.map((player) => linkButton(player, address("player", round, player)))),
      ),
  ];
}

/** @param {number} round */
function printing(round) {
  const [options, pick] = draft("print", {
    paper: localStorage.getItem("paper") ?? "a4",
    per_page: 4,
    spare: 0,
  });
  const oninput = (/** @type {any} */ { target }) => {
    if (target.name === "paper") localStorage.setItem("paper", target.value);
    if (target.validity.valid) pick({ [target.name]: target.value || 0 });
  };
  /** @type {string[]} */
  const warnings = fetched("print-warnings", state.event.players.join()).value ?? [];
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
        "Print the sheets (PDF)",
        `rounds/${round}/pdf?${new URLSearchParams(options)}`,
        { class: "button main" },
      ),
      linkButton("Seats on the projector", address("projector", round)),
    ),
    warnings.map((warning) => h("p", { class: "alert" }, warning)),
    folded(
      "Paper, spare sheets, another seating",
      h(
        "div",
        { class: "fields", oninput },
        menu("Paper", "paper", papers, { value: options.paper }),
        numberField("Sheets a page", "per_page", {
          value: options.per_page,
          max: 6,
          required: true,
        }),
        numberField("Spare sheets", "spare", { min: 0, max: 500, placeholder: 0 }),
      ),
      mayDecide() && actions(importButton("Replace this seating from a file", round)),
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
  if (!(await decide(path, body))) return;
  history.replaceState(null, "", address("rounds", round));
  update({ route: ["rounds", String(round)] });
  scrollTo(0, 0);
}

function nextRound() {
  const round = state.event.next_round;
  const { present, provisional, settings } = state.review;
  const seatBy = (/** @type {object} */ wish) => seatWith(round, "rounds/next", { round, ...wish });
  const planned = !settings.rounds || round <= settings.rounds;
  const final = form(
    "Seat the final",
    ({ top }) => seatBy({ top: Number(top) }),
    numberField("Players in the final", "top", {
      min: 2,
      max: 8,
      value: Math.min(4, present.length),
      required: true,
    }),
  );
  return card(
    planned ? `Next: round ${round}` : "Next: a final, if you play one",
    provisional.length > 0 && hint(`The standings are provisional: ${provisional.join(", ")}.`),
    attendance(round),
    planned && [
      actions(
        button(`Seat round ${round}, mixed`, () => seatBy({ by: "mix" }), { class: "main" }),
        round > 1 && button("Seat by standings", () => seatBy({ by: "standings" })),
        importButton("Seat from a file", round),
      ),
      hint(
        "Mixed: players meet again as seldom as possible. By standings: the leaders sit at table 1. A file has a table's names on each line.",
      ),
    ],
    round > 1 && (planned ? folded("Or seat a final", final) : final),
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
    "Add",
    async ({ player }, fields) => {
      if (await decide("attendance", { action: "add", player, round })) fields.reset();
    },
    field("A late arrival's name", "player", { required: true, maxlength: 80 }),
  );
  return h(
    "details",
    {},
    h("summary", {}, `Who plays: ${present.size} of ${state.event.players.length}`),
    add,
    h("div", { class: "columns" }, playersByName().map(tick)),
  );
}

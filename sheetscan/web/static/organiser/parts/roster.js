// The roster: typed or taken from a file, shown as it was read, and in force once confirmed.
import { h } from "../../shared/view.js";
import { call, complain, decide } from "../server.js";
import { draft, keptDraft, state, update } from "../state.js";
import {
  actions,
  asOptions,
  button,
  card,
  counted,
  field,
  fileButton,
  folded,
  form,
  hint,
  menu,
  playersByName,
} from "./controls.js";

/** @type {(file: File, column?: string, confirm?: boolean) => FormData} */
function rosterForm(file, column, confirm = false) {
  const body = new FormData();
  body.append("file", file);
  if (column) body.append("name_column", column);
  body.append("confirm", String(confirm));
  return body;
}

export function rosterCard() {
  const { players } = state.event;
  const [picked, pick] = draft("roster", {});
  const [{ typed }, type] = keptDraft("roster", { typed: players.join("\n") });
  /** @type {(file: File, column?: string) => Promise<void>} */
  const preview = async (file, column) => {
    update({ message: null });
    await call("roster", rosterForm(file, column)).then(
      (read) => pick({ file, column, read }),
      complain,
    );
  };
  if (picked.read) return confirmation(picked, pick, preview, () => type(null));
  const sources = [
    form(
      "Read the list",
      ({ names }) => preview(new File([`\ufeff${names}`], "your list")),
      h(
        "label",
        { class: "whole" },
        "One name a line",
        h("textarea", {
          name: "names",
          rows: 6,
          required: true,
          value: typed,
          oninput: (/** @type {any} */ { target }) => type({ typed: target.value }),
        }),
      ),
    ),
    actions(
      fileButton("Or pick a CSV, XLSX or text file", ([file]) => preview(file), {
        accept: ".csv,.tsv,.txt,.xlsx",
      }),
    ),
  ];
  if (!players.length) return card("Players", sources);
  const rename = form(
    "Rename",
    async (names, fields) => (await decide("rename", names)) && fields.reset(),
    menu("Player", "old", asOptions([...playersByName(), ...state.review.former])),
    field("New spelling", "new", { required: true, maxlength: 80 }),
  );
  return card(
    counted(players.length, "player"),
    nameList(players),
    state.review.roster_report.map((/** @type {string} */ line) => hint(line)),
    folded("Respell a name", hint("The player keeps seats, results and printed sheets."), rename),
    folded("Change the list", sources),
    hint("Late arrivals and withdrawals are under Rounds."),
  );
}

/** @param {string[]} names */
const nameList = (names) =>
  h(
    "ol",
    { class: "columns" },
    names.map((name) => h("li", {}, name)),
  );

/**
 * @param {{file: File, column?: string, read: any}} picked
 * @param {(changes: object) => void} pick
 * @param {(file: File, column?: string) => unknown} preview
 * @param {() => void} forgetTyped
 */
function confirmation({ file, column, read }, pick, preview, forgetTyped) {
  /** @type {{key: string, examples: string[]}[]} */
  const others = read.choices.filter((/** @type {any} */ { key }) => key !== read.column);
  const columns = actions(
    others.map(({ key, examples }) =>
      button(`Column ${key}: ${examples.join(", ")}`, () => preview(file, key)),
    ),
  );
  const cancel = button("Cancel", () => pick({ read: null }));
  if (!read.names.length) {
    const neither = hint("If none is right, cancel, and give each player a line.");
    return card("Which column has the names?", columns, neither, actions(cancel));
  }
  const confirm = async () => {
    if (!(await decide("roster", rosterForm(file, column, true)))) return;
    forgetTyped();
    pick({ read: null });
  };
  return card(
    `Are these the ${counted(read.names.length, "player")}?`,
    read.notes.map((/** @type {string} */ line) => h("p", {}, line)),
    nameList(read.names),
    others.length > 0 && folded("Read another column", columns),
    actions(button("Yes, these play", confirm, { class: "main" }), cancel),
  );
}

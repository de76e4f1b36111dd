// The roster: typed or taken from a file, shown as it was read, and in force once confirmed.
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import { call, complain, decide } from "../server.js";
import { draft, keptDraft, say, state, update } from "../state.js";
import {
  actions,
  asOptions,
  button,
  card,
  paragraphs,
  field,
  fileButton,
  folded,
  form,
  hint,
  menu,
  playersByName,
} from "./controls.js";
/** @import { ReadRoster, Typed } from "../types.js" */

/** @typedef {{file: File, column?: string, read: ReadRoster}} Preview */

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
  const [{ shown }, pick] = draft("roster", { shown: /** @type {Preview | null} */ (null) });
  const [{ typed }, type] = keptDraft("roster", { typed: players.join("\n") });
  /** @type {(file: File, column?: string) => Promise<void>} */
  const preview = async (file, column) => {
    update({ message: null });
    await call("roster", rosterForm(file, column)).then(
      (read) => pick({ shown: { file, column, read } }),
      complain,
    );
  };
  if (shown)
    return confirmation(
      shown,
      () => pick({ shown: null }),
      preview,
      () => type(null),
    );
  const sources = [
    form(
      say("Read the list"),
      ({ names }) => preview(new File([`\ufeff${names}`], "your list")),
      h(
        "label",
        { class: "whole" },
        say("One name a line"),
        h("textarea", {
          name: "names",
          rows: 6,
          required: true,
          value: typed,
          oninput: (/** @type {Typed} */ { target }) => type({ typed: target.value }),
        }),
      ),
    ),
    actions(
      fileButton(say("Or pick a CSV, XLSX or text file"), ([file]) => preview(file), {
        accept: ".csv,.tsv,.txt,.xlsx",
      }),
    ),
  ];
  if (!players.length) return card(say("Players"), sources);
  const rename = form(
    say("Rename"),
    async (names, fields) => (await decide("rename", names)) && fields.reset(),
    menu(say("Player"), "old", asOptions([...playersByName(), ...state.review.former])),
    field(say("New spelling"), "new", { required: true, maxlength: 80 }),
  );
  return card(
    players.length > 1 ? say("{n} players", { n: players.length }) : say("1 player"),
    nameList(players),
    state.review.roster_report.map((line) => hint(line)),
    folded(
      say("Respell a name"),
      hint(say("The player keeps seats, results and printed sheets.")),
      rename,
    ),
    folded(say("Change the list"), sources),
    hint(say("Late arrivals and withdrawals are under Rounds.")),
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
 * @param {Preview} picked
 * @param {() => void} close
 * @param {(file: File, column?: string) => unknown} preview
 * @param {() => void} forgetTyped
 */
function confirmation({ file, column, read }, close, preview, forgetTyped) {
  const others = read.choices.filter(({ key }) => key !== read.column);
  const columns = actions(
    others.map(({ key, examples }) =>
      button(say("Column {n}: {names}", { n: key, names: examples.join(", ") }), () =>
        preview(file, key),
      ),
    ),
  );
  const cancel = button(t.cancel, close);
  if (!read.names.length) {
    const neither = hint(say("If none is right, cancel, and give each player a line."));
    return card(say("Which column has the names?"), columns, neither, actions(cancel));
  }
  const confirm = async () => {
    if (!(await decide("roster", rosterForm(file, column, true)))) return;
    forgetTyped();
    close();
  };
  return card(
    say("Are these the players? There are {n}.", { n: read.names.length }),
    paragraphs(read.notes),
    nameList(read.names),
    others.length > 0 && folded(say("Read another column"), columns),
    actions(button(say("Yes, these play"), confirm, { class: "main" }), cancel),
  );
}

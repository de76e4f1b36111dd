// Handing photos in, and their receipts.
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import {
  actions,
  button,
  card,
  field,
  fileButton,
  foldedUntilOpen,
  form,
  hint,
  numberField,
  paragraphs,
  playerList,
} from "../parts/controls.js";
import { ownersForm } from "../parts/owners.js";
import { sheetLink } from "../parts/sheet.js";
import { decide, fetched } from "../server.js";
import { say, state } from "../state.js";
import { dropNotes, forget, handIn, receipts } from "../uploads.js";
/** @import { Receipt, Transfer, Values } from "../types.js" */

export function handInScreen() {
  const list = receipts().map(receipt);
  if (state.event.final)
    return [card(say("The event is closed"), hint(say("It takes no more sheets."))), list];
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  return [
    h("h2", {}, say("Hand in sheets")),
    hint(
      say(
        "Photograph one sheet, or a whole table's, from above. Sheets with a printed name need nothing filled in.",
      ),
    ),
    h("form", { id: "seat", class: "fields", onsubmit }, seatFields(), playerList()),
    actions(
      fileButton(say("Take or pick a photo"), send, {
        id: "upload-photo",
        main: true,
        multiple: true,
        accept: "image/*,.heic,.pdf,.zip",
      }),
    ),
    h("div", { role: "status" }, state.transfers.map(transferCard)),
    h("div", { id: "handed-in" }, list),
  ];
}

/** @param {Values} [typed] */
const seatFields = (typed = {}) => [
  numberField(say("Round"), "round", { value: typed.round }),
  numberField(say("Table"), "table", { value: typed.table }),
  h(
    "div",
    { class: "whole" },
    field(say("Player, for a single sheet"), "player", {
      list: "players",
      maxlength: 80,
      value: typed.player,
    }),
  ),
];

/** @param {File[]} files */
function send(files) {
  const seat = /** @type {HTMLFormElement} */ (document.getElementById("seat"));
  const fields = /** @type {Values} */ (Object.fromEntries(new FormData(seat)));
  for (const file of files)
    handIn({ file, fields: files.length > 1 ? { ...fields, player: "" } : fields });
  /** @type {HTMLInputElement} */ (seat.elements.namedItem("player")).value = ""; // the next sheet is somebody else's
}

/** @param {Transfer} transfer */
function transferCard(transfer) {
  const { id, file, fields, text, share, failed } = transfer;
  if (!failed) {
    const bar = h("progress", {
      key: String(share === undefined),
      value: share,
      "aria-label": file.name,
    });
    return h("div", { key: id, class: "card" }, h("p", {}, `${text}: ${file.name}`), bar);
  }
  // A photo that was just taken exists nowhere else, so a typing error must not cost it.
  const correct = form(
    say("Send again"),
    (typed) => handIn({ id, file, fields: typed }),
    seatFields(fields),
  );
  return h(
    "div",
    { key: id, class: "alert" },
    h("p", {}, h("b", {}, say("Not handed in: {name}.", { name: file.name })), " ", text),
    failed === "fields" && correct,
    actions(
      failed === "network" && button(t.tryAgain, () => handIn(transfer), { class: "main" }),
      button(t.discard, () => forget(transfer)),
    ),
  );
}

/** @param {Receipt} kept */
function receipt({ photo, notes, archive }) {
  /** @type {(title: string, ...content: import("../../shared/view.js").Child[]) => ReturnType<typeof h>} */
  const article = (title, ...content) =>
    h("article", { key: photo, class: "card" }, h("h3", {}, title), content);
  if (archive) return article(say("Handed in"), paragraphs(notes));
  const { value } = fetched("receipt", `receipts/${photo}`);
  if (!value?.sheets.length) return null;
  const { sheets } = value;
  const open = sheets.filter((entry) => entry.asks);
  const save = async (/** @type {object} */ owners) => {
    const saved = await decide(`receipts/${photo}`, owners);
    if (saved) dropNotes(photo);
    return saved;
  };
  const naming = open.length
    ? [h("p", {}, h("b", {}, open[0].question)), ownersForm(open, save, say("Save"))]
    : foldedUntilOpen(photo, say("Wrong player or round?"), () =>
        ownersForm(sheets, save, say("Save")),
      );
  const lines = sheets.map((each) =>
    h(
      "li",
      { key: each.id },
      sheetLink(each),
      each.answers.map((text) => hint(text)),
    ),
  );
  return article(
    open.length ? say("Arrived, but not filed yet") : say("Handed in"),
    h("ul", { class: "list" }, lines),
    paragraphs([...new Set([...notes, ...value.notes])]),
    !state.event.final && naming,
  );
}

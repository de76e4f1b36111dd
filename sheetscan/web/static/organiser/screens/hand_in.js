// Handing photos in, and their receipts.
import { h } from "../../shared/view.js";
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
  playerList,
} from "../parts/controls.js";
import { ownersForm } from "../parts/owners.js";
import { badge } from "../parts/sheet.js";
import { decide, fetched } from "../server.js";
import { address, state } from "../state.js";
import { dropNotes, forget, handIn, receipts } from "../uploads.js";

export function handInScreen() {
  const list = receipts().map(receipt);
  if (state.event.final)
    return [card("The event is closed", hint("It takes no more sheets.")), list];
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  return [
    h("h2", {}, "Hand in sheets"),
    hint(
      "Photograph one sheet, or a whole table's, from above. Sheets with a printed name need nothing filled in.",
    ),
    h("form", { id: "seat", class: "fields", onsubmit }, seatFields(), playerList()),
    actions(
      fileButton("Take or pick a photo", send, {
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

/** @param {Record<string, string>} [typed] */
const seatFields = (typed = {}) => [
  numberField("Round", "round", { value: typed.round }),
  numberField("Table", "table", { value: typed.table }),
  h(
    "div",
    { class: "whole" },
    field("Player, for a single sheet", "player", {
      list: "players",
      maxlength: 80,
      value: typed.player,
    }),
  ),
];

/** @param {File[]} files */
function send(files) {
  const seat = /** @type {HTMLFormElement} */ (document.getElementById("seat"));
  const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(seat)));
  for (const file of files) handIn(file, files.length > 1 ? { ...fields, player: "" } : fields);
  /** @type {HTMLInputElement} */ (seat.elements.namedItem("player")).value = ""; // the next sheet is somebody else's
}

/** @param {import("../state.js").Transfer} transfer */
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
  const correct = form("Send again", (typed) => handIn(file, typed), seatFields(fields));
  return h(
    "div",
    { key: id, class: "alert" },
    h("p", {}, h("b", {}, `Not handed in: ${file.name}. `), text),
    failed === "fields" && correct,
    actions(
      failed === "network" && button("Try again", () => handIn(file, fields), { class: "main" }),
      button("Close", () => forget(transfer)),
    ),
  );
}

/** @param {import("../uploads.js").Receipt} kept */
function receipt({ photo, notes, archive }) {
  if (archive) {
    return h("article", { key: photo, class: "card" }, h("h3", {}, "Handed in"), h("p", {}, notes));
  }
  const { value } = fetched(`receipts/${photo}`);
  /** @type {any[]} */
  const sheets = value?.sheets ?? [];
  if (!sheets.length) return null;
  const open = sheets.filter((entry) => entry.state === "unassigned");
  const line = (/** @type {any} */ entry) =>
    h(
      "li",
      { key: entry.id },
      h(
        "a",
        { class: "bar", href: address("sheet", entry.id) },
        h("span", {}, entry.title, " ", badge(entry)),
        h("b", {}, `${entry.total} points`),
      ),
      entry.state === "duplicate" &&
        hint("There is another sheet for this round. The organiser will keep one."),
    );
  const save = async (/** @type {object} */ owners) => {
    const saved = await decide(`receipts/${photo}`, owners);
    if (saved) dropNotes(photo);
    return saved;
  };
  const naming = open.length
    ? [h("p", {}, h("b", {}, open[0].question)), ownersForm(open, save, "Save")]
    : foldedUntilOpen(photo, "Wrong player or round?", () => ownersForm(sheets, save, "Save"));
  return h(
    "article",
    { key: photo, class: "card" },
    h("h3", {}, open.length ? "Arrived, but not filed yet" : "Handed in"),
    h("ul", { class: "list" }, sheets.map(line)),
    [...new Set([...notes, ...value.notes])].map((note) => h("p", {}, note)),
    !state.event.final && naming,
  );
}

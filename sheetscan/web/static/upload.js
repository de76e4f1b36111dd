// Handing a tournament's sheets in.
import { call, sendPhoto } from "./api.js";
import { announce, byId, el, onFiles } from "./dom.js";
import { sheetBody, totalOf } from "./sheet.js";

export function startUpload(setup, onChange) {
  const seat = byId("seat");
  seat.onsubmit = (event) => event.preventDefault();
  onFiles(byId("upload-photo"), async (file, _, files) => {
    const fields = Object.fromEntries(new FormData(seat));
    if (files.length > 1) fields.player = "";
    const answer = await sendPhoto("upload", file, fields, byId("upload-transfers"), setup.upload_bytes);
    if (!answer) return;
    // The next sheet is somebody else's.
    if (seat.elements.player.value === fields.player) seat.elements.player.value = "";
    for (const entry of answer.sheets) await showReceipt(entry);
    onChange();
  });
}

async function showReceipt(entry) {
  const picture = await call(`sheets/${entry.id}/picture`).catch(() => null);
  const id = `receipt-${entry.id}`;
  byId(id)?.remove();
  byId("handed-in").prepend(el("article", { class: "card", id },
    el("div", { class: "bar" }, el("h3", {}, entry.title), totalOf(entry.sheet)),
    el("p", {}, `Handed in as sheet #${entry.id}.`, entry.question && " The organiser still has to look at it."),
    ...sheetBody(id, entry.sheet, picture, null)));
  announce(`${entry.title}: ${entry.score.total} points, handed in.`);
}

// Sending photos, and remembering which ones this device has handed in.
import { OFFLINE, refresh } from "./server.js";
import { state, update } from "./state.js";

const TRIES_OFFLINE = 6;
const TRIES_BUSY = 60;
const MOST_RECEIPTS = 30;

/** @typedef {{photo: string, notes: string[], archive?: boolean}} Receipt */

/** @returns {Receipt[]} The newest first. */
export const receipts = () => JSON.parse(localStorage.getItem("receipts") ?? "[]");

/** @param {string} photo Its sender has said something new, so the old answers are stale. */
export function dropNotes(photo) {
  const kept = receipts().map((each) => (each.photo === photo ? { photo, notes: [] } : each));
  localStorage.setItem("receipts", JSON.stringify(kept));
  update();
}

let queue = Promise.resolve();
let lastId = 0;

/**
 * Photos go one after the other, so that the first receipts come soon on a weak network.
 * @param {File} file
 * @param {Record<string, string>} fields
 */
export function handIn(file, fields) {
  /** @type {import("./state.js").Transfer} */
  const transfer = { id: ++lastId, file, fields, text: "Waiting for its turn" };
  const others = state.transfers.filter(
    (each) => !(each.failed && each.file.name === file.name && each.file.size === file.size),
  );
  update({ transfers: [transfer, ...others] });
  const start = () => send(transfer);
  if (/\.(pdf|tiff?|zip)$/i.test(file.name)) start();
  else queue = queue.then(start);
}

/** @param {import("./state.js").Transfer} transfer */
export function forget(transfer) {
  update({ transfers: state.transfers.filter((other) => other !== transfer) });
}

/**
 * Sending again is safe, since a photo is known by its content.
 * @param {import("./state.js").Transfer} transfer
 * @returns {Promise<void>}
 */
async function send(transfer) {
  const { file, fields } = transfer;
  /** @param {Partial<typeof transfer>} news */
  const show = (news) => {
    Object.assign(transfer, { share: undefined }, news);
    update();
  };
  const most = state.setup.upload_bytes;
  if (file.size > most) {
    const text = `It is over ${most / 1e6} MB. Copy it into the tournament's folder instead.`;
    return show({ failed: "file", text });
  }
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append("photo", file);
  for (let tries = 1; ; tries++) {
    const { status, answer } = await post(form, (share) =>
      show(share < 1 ? { text: "Sending", share } : { text: "Reading" }),
    );
    if (status === 200 && answer) return keep(answer, transfer);
    if (status > 200 && status !== 503) {
      const { code, message = "It was refused." } = answer?.error ?? {};
      return show({
        failed: status === 400 && code === "usage" ? "fields" : "file",
        text: message,
      });
    }
    if (tries >= (status === 503 ? TRIES_BUSY : TRIES_OFFLINE)) {
      return show({ failed: "network", text: OFFLINE });
    }
    show({ text: status === 503 ? "Waiting for its turn" : "Connection lost. Trying again" });
    await new Promise((wake) => setTimeout(wake, Math.min(tries, 4) * 700 + Math.random() * 500));
  }
}

/**
 * @param {Receipt} answer
 * @param {import("./state.js").Transfer} transfer
 */
async function keep({ photo, notes, archive }, transfer) {
  const others = receipts().filter((receipt) => receipt.photo !== photo);
  const kept = [{ photo, notes, archive }, ...others].slice(0, MOST_RECEIPTS);
  localStorage.setItem("receipts", JSON.stringify(kept));
  await refresh();
  forget(transfer);
}

/**
 * @param {FormData} form
 * @param {(share: number) => void} onProgress
 * @returns {Promise<{status: number, answer: any}>}
 */
function post(form, onProgress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", "../page/upload");
    request.responseType = "json";
    request.timeout = 300_000;
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () => resolve({ status: request.status, answer: request.response });
    onProgress(0);
    request.send(form);
  });
}

// Sending photos, and remembering which ones this device has handed in.
import { language } from "../shared/words.js";
import { dropPhoto, keepPhoto, keptPhotos } from "./outbox.js";
import { offline, refresh } from "./server.js";
import { say, state, update } from "./state.js";
/** @import { Receipt, Transfer } from "./types.js" */

const TRIES_OFFLINE = 6;
const TRIES_BUSY = 60;
const MOST_RECEIPTS = 30;

/** @returns {Receipt[]} The newest first. */
export const receipts = () => JSON.parse(localStorage.getItem("receipts") ?? "[]");

/** @param {string} photo Its sender has said something new, so the old answers are stale. */
export function dropNotes(photo) {
  const kept = receipts().map((each) => (each.photo === photo ? { photo, notes: [] } : each));
  localStorage.setItem("receipts", JSON.stringify(kept));
  update();
}

let queue = Promise.resolve();

/**
 * Photos go one after the other, so that the first receipts come soon on a weak network.
 * @param {Pick<Transfer, "file" | "fields"> & {id?: string}} photo
 */
export function handIn({ file, fields, id = `${Date.now()} ${Math.random()}` }) {
  const transfer = { id, file, fields, text: say("Waiting for its turn") };
  update({ transfers: [transfer, ...state.transfers.filter((each) => each.id !== id)] });
  const stored = file.size > state.setup.upload_bytes ? Promise.resolve() : keepPhoto(transfer);
  const start = () => stored.then(() => send(transfer));
  if (/\.(pdf|tiff?|zip)$/i.test(file.name)) start();
  else queue = queue.then(start);
}

export const resumeUploads = async () => (await keptPhotos()).forEach(handIn);

/** @param {Transfer} transfer */
export async function forget(transfer) {
  await dropPhoto(transfer);
  update({ transfers: state.transfers.filter((other) => other !== transfer) });
}

/**
 * Sending again is safe, since a photo is known by its content.
 * @param {Transfer} transfer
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
    const text = say("It is over {n} MB. Copy it into the tournament's folder instead.", {
      n: most / 1e6,
    });
    return show({ failed: "file", text });
  }
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append("photo", file);
  for (let tries = 1; ; tries++) {
    const { status, answer } = await post(form, (share) =>
      show(share < 1 ? { text: say("Sending"), share } : { text: say("Being read") }),
    );
    if (status === 200 && answer) return keep(answer, transfer);
    if (status === 401) {
      const text = say("This link has expired. Scan the new QR code. The photo is kept till then.");
      return show({ failed: "network", text });
    }
    if (status > 200 && status !== 503) {
      const { code, message = say("It was refused.") } = answer?.error ?? {};
      return show({
        failed: status === 400 && code === "usage" ? "fields" : "file",
        text: message,
      });
    }
    if (tries >= (status === 503 ? TRIES_BUSY : TRIES_OFFLINE)) {
      return show({ failed: "network", text: offline() });
    }
    show({
      text: status === 503 ? say("Waiting for its turn") : say("Connection lost. Trying again"),
    });
    await new Promise((wake) => setTimeout(wake, Math.min(tries, 4) * 700 + Math.random() * 500));
  }
}

/**
 * @param {Receipt} answer
 * @param {Transfer} transfer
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
 * @returns {Promise<{status: number, answer: Receipt & {error?: {code?: string, message?: string}}}>}
 */
function post(form, onProgress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", "../page/upload");
    request.setRequestHeader("Accept-Language", language);
    request.responseType = "json";
    request.timeout = 300_000;
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () => resolve({ status: request.status, answer: request.response });
    onProgress(0);
    request.send(form);
  });
}

// Takes photos, stores them, and has them read one by one.
import { t } from "../../shared/words.js";
import { fileField } from "../files.js";
import { gameIn, newId } from "../games.js";
import { askToKeep } from "../history/backup.js";
import { resume } from "../history/changes.js";
import * as storage from "../history/storage.js";
import { loadSetup, scorer } from "../judging.js";
import { asProblem, explain, Problem } from "../problems.js";
import { namedGame } from "../routes.js";
import { state, update } from "../state.js";
import { enter } from "./entering.js";
/** @import { Game, Photo, StoredPhoto } from "../types.js" */

/** A photo that takes the tab down with it must not do so at every start. */
const MOST_STARTS = 2;
/** Outlives a reload of the tab. */
const AWAY = "sheetscan is waiting for a photo";

/** @type {HTMLInputElement} */
let field;
/** @type {Pick<Photo, "game" | "replaces"> | null} What the photo that is being taken is for. */
let purpose = null;
/** @type {{id: string, stop: AbortController} | null} */
let reading = null;

export function listenForPhotos() {
  const back = () => {
    purpose = null;
    history.replaceState(null, "");
  };
  field = fileField("photo", (files) => {
    addPhotos(files, purpose ?? { game: namedGame()?.id ?? null, replaces: null });
    back();
  });
  field.accept = "image/*";
  field.addEventListener("cancel", back);
  if (history.state === AWAY) update({ problem: t.photoNotHandedOver });
  back();
  field.multiple = true;
}

/**
 * Some phones offer either the camera or the gallery, never both, so the page has to choose.
 * @param {"camera" | "gallery"} source
 * @param {{game: string, replaces: string}} [retake]
 */
export function askForPhoto(source, retake) {
  purpose = retake ?? null;
  field.multiple = source === "gallery";
  if (source === "camera") field.setAttribute("capture", "environment");
  else field.removeAttribute("capture");
  history.replaceState(AWAY, "");
  field.click();
}

/**
 * @param {File[]} files
 * @param {Pick<Photo, "game" | "replaces">} purpose
 */
async function addPhotos(files, purpose) {
  const taken = Date.now();
  const added = files.map((file, n) => {
    const { name, type } = file;
    return { id: newId(), name, type, taken: taken + n, ...purpose, starts: 0, failure: null };
  });
  const shown = added.map((photo, n) => ({ ...photo, file: files[n], sent: null, held: true }));
  update({ photos: [...state.photos, ...shown], problem: null });
  scrollTo(0, 0);
  // In turn: "New game" may be waiting, and the page may have lain open since yesterday's game.
  const current = purpose.game ?? resume().then(() => state.log.current);
  for (const [n, photo] of added.entries()) {
    const tooLarge = files[n].size > (state.setup?.mostBytes ?? Infinity);
    try {
      if (!tooLarge) await storage.addPhoto(photo, await files[n].arrayBuffer());
      if (!isWaiting(photo.id)) await storage.save([], null, { photo: photo.id });
    } catch (error) {
      // It can still be read from where it is.
      if (error instanceof Problem) update({ unstored: explain(error) });
    }
  }
  const game = await current;
  for (const { id } of added) await store(id, { game }, { held: false });
  readWaiting();
  askToKeep();
}

/** Takes up the photos that were stored and not yet read. */
export async function resumePhotos() {
  const stored = await storage.loadPhotos().catch(() => []);
  const photos = stored
    .filter(({ id }) => !isWaiting(id))
    .sort((a, b) => a.taken - b.taken)
    .map((photo) => ({
      ...photo,
      game: photo.game ?? state.log.current,
      failure: photo.failure ?? (photo.starts < MOST_STARTS ? null : "stopped"),
      sent: null,
    }));
  update({ photos: [...photos, ...state.photos] });
  readWaiting();
}

/** @param {string} id */
const isWaiting = (id) => state.photos.some((photo) => photo.id === id);

/** @type {(id: string, fields: Partial<Photo>) => void} */
const show = (id, fields) =>
  update({
    photos: state.photos.map((photo) => (photo.id === id ? { ...photo, ...fields } : photo)),
  });

/**
 * @param {string} id
 * @param {Partial<StoredPhoto>} fields
 * @param {Partial<Photo>} [more] Only for the screen.
 */
async function store(id, fields, more) {
  await storage.changePhoto(id, fields).catch(() => {}); // then the page already warns
  show(id, { ...fields, ...more });
}

/** @param {Photo} photo */
export async function discardPhoto({ id }) {
  if (reading?.id === id) reading.stop.abort();
  await storage.save([], null, { photo: id }).catch(() => {});
  update({ photos: state.photos.filter((photo) => photo.id !== id) });
}

/**
 * @param {Photo} photo
 * @param {Partial<StoredPhoto>} [fields]
 */
export async function retryPhoto(photo, fields) {
  const hasRoom = gameIn(state.log, photo.game) && photo.failure !== "too-many-sheets";
  const elsewhere = hasRoom ? {} : { game: state.log.current, replaces: null };
  await store(photo.id, { failure: null, starts: 0, ...elsewhere, ...fields }, { sent: null });
  readWaiting();
}

async function readWaiting() {
  for (let photo; !reading && (photo = state.photos.find((p) => !p.failure && !p.held));) {
    reading = { id: photo.id, stop: new AbortController() };
    const { signal } = reading.stop;
    try {
      await read(photo, signal);
      await discardPhoto(photo);
    } catch (error) {
      if (signal.aborted) await discardPhoto(photo);
      else {
        const { code, passes } = asProblem(error);
        // One that may work later is tried again at the next start.
        await store(photo.id, { failure: passes ? null : code, starts: 0 }, { failure: code });
      }
    }
    reading = null;
  }
}

/**
 * @param {Photo} photo
 * @param {AbortSignal} signal
 */
async function read(photo, signal) {
  const game = gameIn(state.log, photo.game);
  if (!game) throw new Problem("game-gone");
  const file = photo.file ?? (await storage.loadFile(photo));
  if (!file) return;
  if (file.size > (await loadSetup()).mostBytes) throw new Problem("too-large");
  await store(photo.id, { starts: photo.starts + 1 }, { sent: 0 });
  /** @param {number} sent */
  const onSent = (sent) => show(photo.id, { sent });
  const found = await scorer.read(file, game, { onSent, signal });
  signal.throwIfAborted();
  if (!(await enter(photo, game, found))) update({ notice: t.samePhoto });
}

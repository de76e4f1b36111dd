// Takes photos, has them read one by one, and puts their sheets into the game they were taken for.
import { joined } from "./actions.js";
import { changeGame, resume } from "./changes.js";
import { fileField } from "./files.js";
import { nameOf, newId, newSheet, titleOf } from "./games.js";
import { loadSetup, scorer } from "./judging.js";
import { asProblem, Problem } from "./problems.js";
import { shownGame } from "./routes.js";
import { state, update } from "./state.js";
import { t } from "../shared/words.js";
/** @import { Found, Game, Photo, Picture, Sheet } from "./types.js" */

/** The share of marks that a retaken sheet has in common with its first photo, at the least. */
const ALIKE = 0.5;

/** @type {HTMLInputElement} */
let field;
/** @type {string | null} What the photo that is being taken is to replace. */
let replacing = null;
let reading = false;

export function listenForPhotos() {
  field = fileField("photo", (files) => {
    addPhotos(files, replacing);
    replacing = null;
  });
  Object.assign(field, { accept: "image/*", multiple: true });
  field.addEventListener("cancel", () => (replacing = null));
}

/**
 * Some phones offer either the camera or the gallery, never both, so the page has to choose.
 * @param {"camera" | "gallery"} source
 * @param {string | null} [replaces]
 */
export function askForPhoto(source, replaces = null) {
  replacing = replaces;
  field.multiple = source === "gallery";
  if (source === "camera") field.setAttribute("capture", "environment");
  else field.removeAttribute("capture");
  field.click();
}

/**
 * @param {File[]} files
 * @param {string | null} replaces
 */
async function addPhotos(files, replaces) {
  // The page may have lain open since yesterday's game.
  if (!state.waiting) await resume();
  const game = shownGame().id;
  const added = files.map((file) => ({
    id: newId(),
    file,
    game,
    replaces,
    sent: null,
    problem: null,
  }));
  const kept = state.photos.filter((photo) => !photo.problem || photo.problem.passes);
  update({ photos: [...kept, ...added], problem: null });
  scrollTo(0, 0);
  readWaiting();
}

/**
 * @param {Photo} photo
 * @param {Partial<Photo>} fields
 */
const setPhoto = (photo, fields) =>
  update({ photos: state.photos.map((p) => (p.id === photo.id ? { ...p, ...fields } : p)) });

/** @param {Photo} photo */
export const discardPhoto = (photo) =>
  update({ photos: state.photos.filter((each) => each.id !== photo.id) });

/** @param {Photo} photo */
export function retryPhoto(photo) {
  setPhoto(photo, { problem: null, sent: null });
  readWaiting();
}

async function readWaiting() {
  if (reading) return;
  reading = true;
  for (let photo; (photo = state.photos.find((each) => !each.problem));) {
    try {
      await read(photo);
      discardPhoto(photo);
    } catch (error) {
      setPhoto(photo, { problem: asProblem(error) });
    }
  }
  reading = false;
}

/** @param {Photo} photo */
async function read(photo) {
  const game = state.log.games.find((each) => each.id === photo.game);
  if (!game) throw new Problem("game-gone");
  if (photo.file.size > (await loadSetup()).mostBytes) throw new Problem("too-large");
  setPhoto(photo, { sent: 0 });
  const found = await scorer.read(photo.file, game, (sent) => setPhoto(photo, { sent }));
  if (!state.photos.some((each) => each.id === photo.id)) return; // it was cancelled meanwhile
  await enter(photo, game, found);
  navigator.storage?.persist?.();
}

/**
 * @param {Photo} photo
 * @param {Game} game
 * @param {Found} found
 */
function enter(photo, game, found) {
  /** @type {Record<string, Picture>} */
  const pictures = {};
  /** @param {Picture} picture */
  const keep = (picture) => {
    const id = newId();
    pictures[id] = picture;
    return id;
  };
  const sheets = found.sheets.map((scan) => {
    const { record, picture } = scan.aided ?? scan;
    return newSheet({ record, picture: keep(picture) });
  });
  const unread = found.unread.map(keep);
  let label = "";

  /** @param {Game} latest */
  const edit = (latest) => {
    const old = latest.sheets.find((sheet) => sheet.id === photo.replaces);
    if (old) {
      const retaken = { ...sameSheet(old, sheets), id: old.id, player: old.player };
      label = t.retaken(nameOf(latest, old));
      return { sheets: latest.sheets.map((sheet) => (sheet === old ? retaken : sheet)) };
    }
    const known = new Set(latest.sheets.map((sheet) => JSON.stringify(sheet.record)));
    const fresh = sheets.filter((sheet) => !known.has(JSON.stringify(sheet.record)));
    if (sheets.length && !fresh.length) throw new Problem("same-photo");
    const others = latest.unread.filter((picture) => picture !== photo.replaces);
    label = t.added(fresh.length + unread.length, titleOf(state.log, latest));
    return { ...joined(latest, fresh), unread: [...others, ...unread] };
  };
  return changeGame(game.id, () => label, edit, pictures);
}

/**
 * Which of a new photo's sheets is the retaken one. A neighbour's may be in the picture too.
 * @param {Sheet} old
 * @param {Sheet[]} sheets
 */
function sameSheet(old, sheets) {
  if (!sheets.length) throw new Problem("no-sheet");
  const marks = old.record?.marked ?? [];
  const alike = sheets.filter((sheet) => {
    const others = sheet.record?.marked ?? [];
    const shared = others.filter((box) => marks.includes(box)).length;
    return sheets.length === 1 || shared > ALIKE * new Set([...marks, ...others]).size;
  });
  if (alike.length !== 1) throw new Problem("several-sheets");
  return alike[0];
}

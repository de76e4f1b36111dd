// The sheets' pictures, fetched from storage when a screen first shows them.
import { bytesOf } from "./files.js";
import { state, update } from "./state.js";
import { loadPicture } from "./history/storage.js";
/** @import { Picture } from "./types.js" */

const asked = new Set();

/**
 * @param {string} id
 * @param {Picture | undefined} picture
 */
export function keepPicture(id, picture) {
  const blob = picture && new Blob([bytesOf(picture.jpeg)], { type: "image/jpeg" });
  state.pictures.set(id, picture && blob ? { ...picture, url: URL.createObjectURL(blob) } : null);
  update();
}

/**
 * Null until it has been fetched, and if it is no longer kept.
 * @param {string | null} id
 */
export function pictureOf(id) {
  if (id === null) return null;
  if (!state.pictures.has(id) && !asked.has(id)) {
    asked.add(id);
    loadPicture(id)
      .catch(() => undefined)
      .then((picture) => keepPicture(id, picture));
  }
  return state.pictures.get(id) ?? null;
}

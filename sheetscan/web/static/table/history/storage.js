// What this device keeps, in IndexedDB. docs/formats.md describes it.
// Facts are only ever added, so no fault of the page can overwrite the history.
import { Problem } from "../problems.js";
import { isNews, merged } from "./facts.js";
import { factsOfFormat1, stepsOfFormat1 } from "./format_1.js";
/** @import { Fact, Photo, Picture, Step, StoredPhoto } from "../types.js" */

/** Of the database and of the exported file. */
export const FORMAT = 2;

const STORES = /** @type {const} */ (["facts", "pictures", "photos", "files", "table"]);
/** Pictures are nearly all of the space taken. */
const KEPT_PICTURES = 500;

/** @typedef {Record<(typeof STORES)[number], IDBObjectStore>} Stores */

let name = "";
/** @type {BroadcastChannel} */
let otherTabs;
/** @type {Promise<IDBDatabase> | null} */
let opened = null;

/**
 * @param {string} path Of the app. Two copies on one host keep their own histories.
 * @param {() => void} onSavedElsewhere
 */
export function useStorage(path, onSavedElsewhere) {
  name = `sheetscan ${path}`;
  otherTabs = Object.assign(new BroadcastChannel(name), { onmessage: onSavedElsewhere });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(name, FORMAT);
  request.onupgradeneeded = () => {
    const [, pictures] = STORES.map((store) =>
      request.result.createObjectStore(store, { autoIncrement: store === "facts" }),
    );
    pictures.createIndex("time", "time");
  };
  const database = await resultOf(request);
  // A newer release in another tab must not be kept waiting, and phones close idle connections.
  database.onversionchange = database.onclose = () => {
    database.close();
    opened = null;
  };
  return database;
}

/**
 * All of `work` happens, or none of it.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => T} work
 * @returns {Promise<Awaited<T>>}
 */
async function transact(mode, work) {
  /** @type {IDBTransaction | undefined} */
  let unfinished;
  try {
    const transaction = (await (opened ??= open())).transaction([...STORES], mode);
    unfinished = transaction;
    const stores = STORES.map((store) => [store, transaction.objectStore(store)]);
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = transaction.onabort = ({ type }) => {
        unfinished = undefined;
        (type === "complete" ? resolve : reject)(transaction.error);
      };
    });
    const working = (async () => work(Object.fromEntries(stores)))();
    return (await Promise.all([working, finished]))[0];
  } catch (error) {
    if (unfinished && !unfinished.error) unfinished.abort();
    opened = null;
    if (error instanceof DOMException && error.name === "VersionError") {
      throw new Problem("newer-history");
    }
    throw new Problem(mode === "readonly" ? "not-read" : "not-stored");
  }
}

/** @returns {Promise<{facts: Fact[], undo: Step[]}>} */
export const load = () =>
  transact("readonly", async ({ facts, table }) => ({
    facts: (await resultOf(facts.getAll())).flat(),
    undo: (await resultOf(table.get("undo"))) ?? [],
  }));

/**
 * @param {Fact[]} added
 * @param {Step[] | null} undo Null leaves the stored steps as they are.
 * @param {{pictures?: Record<string, Picture>, photo?: string}} [from] The photo is done with.
 */
export async function save(added, undo, { pictures = {}, photo } = {}) {
  await transact("readwrite", (stores) => {
    if (added.length) stores.facts.add(added);
    if (undo) stores.table.put(undo, "undo");
    for (const [id, picture] of Object.entries(pictures)) {
      stores.pictures.put({ ...picture, time: Date.now() }, id);
    }
    if (photo) dropPhoto(stores, photo);
  });
  otherTabs.postMessage("saved");
}

/**
 * Takes in the database of format 1, and leaves it as it is: it was one for the whole host, so a
 * tab or another copy of the app may still use it.
 */
export async function adoptFormat1() {
  const request = indexedDB.open("sheetscan");
  request.onupgradeneeded = () => request.transaction?.abort();
  const old = await resultOf(request).catch((error) => {
    if (error.name !== "AbortError") throw error;
  });
  if (!old) return;
  /** @param {string} store */
  const from = (store) => old.transaction(store).objectStore(store);
  try {
    const games = await resultOf(from("games").getAll());
    const { players = [], current, undo = [] } = (await resultOf(from("table").get("table"))) ?? {};
    const known = merged(new Map(), (await load()).facts);
    const news = factsOfFormat1({ players, games }).filter((fact) => isNews(fact, known));
    if (!news.length) return;
    /** @type {Record<string, Picture>} */
    const pictures = {};
    for (const id of await resultOf(from("pictures").getAllKeys())) {
      pictures[String(id)] = await resultOf(from("pictures").get(id));
    }
    const steps = known.has("current") ? null : stepsOfFormat1(games, undo);
    await save([...news, ["current", current, 1]], steps, { pictures });
  } finally {
    old.close();
  }
}

/**
 * @param {string} id
 * @returns {Promise<Picture | undefined>}
 */
export const loadPicture = (id) =>
  transact("readonly", ({ pictures }) => resultOf(pictures.get(id)));

export const dropOldPictures = () =>
  transact("readwrite", async ({ pictures }) => {
    const oldestFirst = await resultOf(pictures.index("time").getAllKeys());
    for (const id of oldestFirst.slice(0, -KEPT_PICTURES)) pictures.delete(id);
  });

/**
 * As bytes: Safari's private windows store no files.
 * @param {StoredPhoto} photo
 * @param {ArrayBuffer} bytes
 */
export const addPhoto = (photo, bytes) =>
  transact("readwrite", ({ photos, files }) => {
    photos.put(photo, photo.id);
    files.put(bytes, photo.id);
  });

/**
 * @param {string} id
 * @param {Partial<StoredPhoto>} fields
 */
export const changePhoto = (id, fields) =>
  transact("readwrite", async ({ photos }) => {
    const photo = await resultOf(photos.get(id));
    if (photo) photos.put({ ...photo, ...fields }, id);
  });

/** @type {(stores: Stores, id: string) => void} */
const dropPhoto = ({ photos, files }, id) => [photos, files].forEach((store) => store.delete(id));

/** @returns {Promise<StoredPhoto[]>} */
export const loadPhotos = () => transact("readonly", ({ photos }) => resultOf(photos.getAll()));

/**
 * Null if another tab is done with it.
 * @param {Photo} photo
 */
export async function loadFile({ id, name, type }) {
  const bytes = await transact("readonly", ({ files }) => resultOf(files.get(id)));
  return bytes ? new File([bytes], name, { type }) : null;
}

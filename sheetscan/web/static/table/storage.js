// The history on this device, in IndexedDB. docs/phone.md describes it.
import { inOrder } from "./games.js";
import { Problem } from "./problems.js";
/** @import { Game, Log, Picture, Step } from "./types.js" */

/** Of the database and of the exported file. */
export const FORMAT = 1;

const STORES = ["games", "pictures", "table"];
/** Older games lose their pictures, which are nearly all of the space taken. */
const GAMES_WITH_PICTURES = 50;

const otherTabs = new BroadcastChannel("sheetscan");
/** @type {Promise<IDBDatabase> | null} */
let opened = null;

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
  const request = indexedDB.open("sheetscan", FORMAT);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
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
 * @param {(games: IDBObjectStore, pictures: IDBObjectStore, table: IDBObjectStore) => T} work
 * @returns {Promise<Awaited<T>>}
 */
async function transact(mode, work) {
  try {
    const transaction = (await (opened ??= open())).transaction(STORES, mode);
    const [games, pictures, table] = STORES.map((name) => transaction.objectStore(name));
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(games, pictures, table), finished]);
    return result;
  } catch (error) {
    opened = null;
    const newer = error instanceof DOMException && error.name === "VersionError";
    throw new Problem(newer ? "newer-history" : "not-stored");
  }
}

/** @returns {Promise<{log: Log, undo: Step[]}>} */
export function load() {
  return transact("readonly", async (games, _, table) => {
    const [all, rest] = await Promise.all([resultOf(games.getAll()), resultOf(table.get("table"))]);
    const { players = [], current = "", undo = [] } = rest ?? {};
    return { log: { games: inOrder(all), players, current }, undo };
  });
}

/**
 * @param {Log} log
 * @param {Step[]} undo
 * @param {Record<string, Game | null>} changed
 * @param {Record<string, Picture>} added
 */
export async function save({ players, current }, undo, changed, added) {
  await transact("readwrite", (games, pictures, table) => {
    for (const [id, game] of Object.entries(changed)) {
      if (game) games.put(game, id);
      else games.delete(id);
    }
    for (const [id, picture] of Object.entries(added)) pictures.put(picture, id);
    table.put({ players, current, undo }, "table");
  });
  otherTabs.postMessage("saved");
}

/**
 * @param {string} id
 * @returns {Promise<Picture | undefined>}
 */
export const loadPicture = (id) =>
  transact("readonly", (_, pictures) => resultOf(pictures.get(id)));

/** Keeps the pictures of the latest games, and of what an undo can bring back. */
export function dropOldPictures() {
  return transact("readwrite", async (games, pictures, table) => {
    /** @type {Step[]} */
    const undo = (await resultOf(table.get("table")))?.undo ?? [];
    const latest = inOrder(await resultOf(games.getAll())).slice(-GAMES_WITH_PICTURES);
    const kept = new Set(
      [...latest, ...undo.flatMap((step) => Object.values(step.games))].flatMap((game) =>
        game ? [...game.unread, ...game.sheets.map((sheet) => sheet.picture)] : [],
      ),
    );
    for (const id of await resultOf(pictures.getAllKeys())) {
      if (!kept.has(String(id))) pictures.delete(id);
    }
  });
}

/** @param {() => void} listener */
export function onSavedElsewhere(listener) {
  otherTabs.onmessage = listener;
}

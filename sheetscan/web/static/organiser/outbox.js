// The photos that have not been handed in yet. They outlast a reload, and a link that has expired.
/** @import { Transfer } from "./types.js" */

/**
 * Where nothing can be stored, the photo is still sent from memory.
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T | undefined>}
 */
const withOutbox = (work) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open("sheetscan outbox", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos", { keyPath: "id" });
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("photos", "readwrite");
      const request = work(transaction.objectStore("photos"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);

/** @param {Transfer} transfer */
export async function keepPhoto({ id, file, fields }) {
  const bytes = await file.arrayBuffer().catch(() => null);
  if (bytes) await withOutbox((store) => store.put({ id, name: file.name, bytes, fields }));
}

/** @param {Transfer} transfer */
export const dropPhoto = ({ id }) => withOutbox((store) => store.delete(id));

export async function keptPhotos() {
  const kept = (await withOutbox((store) => store.getAll())) ?? [];
  return kept.map(({ id, name, bytes, fields }) => ({ id, file: new File([bytes], name), fields }));
}

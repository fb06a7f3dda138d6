/** The bytes of photos that wait, which are too large for `localStorage`. */

const STORE = "photos";

/** Photos that IndexedDB refused, or has not stored yet. @type {Map<string, Blob>} */
const inMemory = new Map();

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
function transact(mode, ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("outbox");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const asked = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

export const hasUnstoredPhotos = () => inMemory.size > 0;

/**
 * @param {string} id
 * @param {Blob} photo
 */
export async function keepPhoto(id, photo) {
  inMemory.set(id, photo);
  try {
    // Safari's private windows store bytes, but no files.
    const bytes = await photo.arrayBuffer();
    await transact("readwrite", (store) => store.put(bytes, id));
    inMemory.delete(id);
  } catch {}
}

/**
 * @param {string} id
 * @returns {Promise<Blob | undefined>}
 */
export async function readPhoto(id) {
  if (inMemory.has(id)) return inMemory.get(id);
  const bytes = await transact("readonly", (store) => store.get(id)).catch(() => undefined);
  return bytes && new Blob([bytes]);
}

/** @param {string} id */
export function dropPhoto(id) {
  inMemory.delete(id);
  transact("readwrite", (store) => store.delete(id)).catch(() => {});
}

addEventListener("beforeunload", (event) => hasUnstoredPhotos() && event.preventDefault());

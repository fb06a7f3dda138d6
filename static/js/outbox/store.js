/**
 * What has not reached the site yet. It outlives its tab, and all tabs share it. Each item has a
 * storage key of its own, so that no tab writes over another's. Where storage is blocked or
 * full, an item lives in memory alone.
 */

import { basePath } from "../base-path.js";

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {"entry" | "ink" | "photo"} kind
 * @property {string} url
 * @property {any} body A form's values or a batch of marks. A photo's bytes are in `photos.js`.
 * @property {string} queue The items of one queue go one at a time, oldest first.
 * @property {number} at When it was made, and later than everything before it.
 * @property {string} owner The page that sends it.
 * @property {string} [after] Another queue, whose older items have to arrive first.
 * @property {string} [label] What was entered, in the page's words.
 * @property {string} [seat] Whose ink it is.
 * @property {boolean} [typed] Whether it holds typed text.
 * @property {boolean} [waited] Whether it could not be delivered at once.
 * @property {string} [failure] Why it is not being sent, which also stops its queue.
 * @property {string} [message] The site's own words on that.
 * @property {boolean} [answered] It is only a note now, until its message has been read.
 */

// Another site on this domain has the same storage, and must not send our entries.
const ITEM = `outbox${basePath}:`;
const HEARTBEAT = "outbox-page:";
const ALIVE_MS = 4000;

// crypto.randomUUID needs HTTPS.
export const page = crypto.getRandomValues(new Uint32Array(3)).reduce((id, n) => id + n.toString(36), "");
/** @type {Map<string, Item>} */
const inMemory = new Map();
let made = 0;
let closing = false;

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined}
 */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} prefix */
const keys = (prefix) => (stored(Object.keys) ?? []).filter((key) => key.startsWith(prefix));
const changed = () => document.dispatchEvent(new CustomEvent("outbox:changed"));

/**
 * @param {string} id
 * @returns {Item | undefined}
 */
export const find = (id) =>
  inMemory.get(id) ?? stored((storage) => JSON.parse(storage.getItem(ITEM + id) ?? "null")) ?? undefined;

/** Oldest first. */
export function items() {
  const ids = new Set([...keys(ITEM).map((key) => key.slice(ITEM.length)), ...inMemory.keys()]);
  return [...ids].flatMap((id) => find(id) ?? []).sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
}

export const unsent = () => items().filter((item) => !item.answered);
export const newId = () => `${page}-${++made}`;
/** Whether leaving this page would lose something. */
export const hasUnstored = () => [...inMemory.values()].some((item) => !item.answered);

/** @param {Omit<Item, "id" | "at" | "owner"> & {id?: string}} fields */
export function add(fields) {
  const at = Math.max(Date.now(), ...items().map((item) => item.at + 1));
  /** @type {Item} */
  const item = { id: newId(), ...fields, at, owner: page };
  beat();
  save(item);
  return item;
}

/** @param {Item} item */
export function save(item) {
  const written = stored((storage) => {
    storage.setItem(ITEM + item.id, JSON.stringify(item));
    return true;
  });
  if (written) inMemory.delete(item.id);
  else inMemory.set(item.id, item);
  changed();
}

/**
 * Does nothing if the item has been removed meanwhile.
 * @param {string} id
 * @param {Partial<Item>} fields
 */
export function update(id, fields) {
  const item = find(id);
  if (item) save({ ...item, ...fields });
}

/** @param {string} id */
export function remove(id) {
  inMemory.delete(id);
  stored((storage) => storage.removeItem(ITEM + id));
  changed();
}

/** Tells other tabs that this page still sends its own items. Web Locks would need HTTPS. */
export function beat() {
  if (!closing) stored((storage) => storage.setItem(HEARTBEAT + page, String(Date.now())));
}

/** @param {string} owner */
export const isAlive = (owner) =>
  Math.abs(Date.now() - Number(stored((storage) => storage.getItem(HEARTBEAT + owner)))) < ALIVE_MS;

for (const key of keys(HEARTBEAT)) {
  if (!isAlive(key.slice(HEARTBEAT.length))) stored((storage) => storage.removeItem(key));
}

addEventListener("pagehide", () => {
  closing = true;
  stored((storage) => storage.removeItem(HEARTBEAT + page));
});
addEventListener("pageshow", () => (closing = false));
addEventListener("storage", ({ key }) => (key === null || key.startsWith(ITEM)) && changed());
addEventListener("beforeunload", (event) => hasUnstored() && event.preventDefault());

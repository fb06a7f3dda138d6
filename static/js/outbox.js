/**
 * Every entry on a sheet goes through this queue: one at a time, in order, again and again until
 * the server has answered. Each has a key, so that a resend counts once, and the queue outlives a
 * reload. Refreshes wait their turn too, so an older sheet never replaces a newer one.
 */

import { submitted } from "./morph.js";
import { keep, recall } from "./storage.js";
import { DISK_FULL, hideToast, showRefusal, toastFailure } from "./toast.js";

/** @typedef {{path: string, values: Record<string, unknown>, errors?: number}} Entry */

const STORE = "outbox";
const RETRY_MS = [300, 700, 1500, 3000];
const TRIES_ON_SERVER_ERROR = 3;
const SHEET_STATUSES = [200, 409, 422];

// crypto.randomUUID needs HTTPS.
const page = crypto.getRandomValues(new Uint32Array(3)).reduce((id, n) => id + n.toString(36), "");
export const root = /** @type {HTMLElement} */ (document.querySelector("[data-feed]"));
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));

/** @type {Entry[]} */
const queue = recall(STORE);
/**
 * Whatever has to arrive before an entry does. Each says whether it has.
 * @type {((values: Entry["values"]) => Promise<boolean>)[]}
 */
export const beforeEntry = [];
let entries = 0;
let failures = 0;
let refreshWanted = false;
let running = Promise.resolve();
let busy = false;
let retry = 0;
let refusal = "";

const save = () => keep(STORE, queue);

/** Fetch the sheet again, once all entries are through. */
export function refresh() {
  refreshWanted = true;
  work();
}

export async function idle() {
  while (busy) await running;
}

/** Whether everything entered so far has been accepted. */
export async function settled() {
  await idle();
  return queue.length === 0 && !root.querySelector(".refusal");
}

function work() {
  if (busy) return;
  busy = true;
  clearTimeout(retry);
  running = drain().finally(() => (busy = false));
}

async function drain() {
  while (queue.length || refreshWanted) {
    const entry = queue[0];
    refreshWanted = false;
    const answered = await send(entry);
    failures = answered ? 0 : failures + 1;
    offline.hidden = answered;
    if (!answered) {
      refreshWanted = true;
      retry = window.setTimeout(work, RETRY_MS[Math.min(failures, RETRY_MS.length) - 1]);
      return;
    }
  }
}

/**
 * @param {Entry | undefined} entry Without one, the sheet is only fetched.
 * @returns {Promise<boolean>} False if it has to be tried again.
 */
async function send(entry) {
  const path = entry?.path ?? root.dataset.url ?? "";
  for (const first of beforeEntry) if (entry && !(await first(entry.values))) return false;
  const xhr = await request(entry ? "post" : "get", path, entry?.values);
  if (!xhr || [408, 429].includes(xhr.status)) return false;
  if (xhr.status > 500 && xhr.status !== DISK_FULL) return false;
  if (entry && xhr.status === 500) {
    entry.errors = (entry.errors ?? 0) + 1;
    if (entry.errors < TRIES_ON_SERVER_ERROR) return false;
  }
  // After logging in again, the entry is still there to be sent.
  if (entry && xhr.status !== 401) queue.shift();
  save();
  const elsewhere = xhr.getResponseHeader("HX-Redirect");
  if (elsewhere) {
    location.assign(elsewhere);
    return new Promise(() => {});
  }
  if (SHEET_STATUSES.includes(xhr.status)) show(xhr, path, !entry);
  else if (entry) {
    toastFailure(xhr.status);
    refreshWanted = true;
  } else if (xhr.status < 500) location.reload();
  return true;
}

/**
 * @param {string} verb
 * @param {string} path
 * @param {Record<string, unknown>} [values]
 * @returns {Promise<XMLHttpRequest | null>}
 */
function request(verb, path, values) {
  return new Promise((resolve) => {
    const handler = (/** @type {Element} */ _, /** @type {any} */ info) => resolve(info.xhr);
    htmx.ajax(verb, path, { source: root, values, handler }).catch(() => resolve(null));
  });
}

/**
 * @param {XMLHttpRequest} xhr
 * @param {string} path
 * @param {boolean} background
 */
function show(xhr, path, background) {
  // An entry left over from another page, or one that later taps have overtaken, shows nothing.
  const here = path.startsWith((root.dataset.url ?? "").split("?")[0]);
  refusal = JSON.parse(xhr.getResponseHeader("HX-Trigger") ?? "{}").refused?.message ?? refusal;
  if (!here) refreshWanted = true;
  if (!here || queue.length) return;
  root.toggleAttribute("data-background", background);
  const style = { swapStyle: "morph", swapDelay: 0, settleDelay: 0 };
  htmx.swap(root, xhr.responseText, style, { contextElement: root });
  root.dispatchEvent(new CustomEvent("sheet:shown", { bubbles: true }));
  if (refusal) showRefusal(refusal);
  else if (!background) hideToast();
  refusal = "";
}

root.addEventListener("htmx:confirm", (event) => {
  const { elt, path, triggeringEvent } = /** @type {CustomEvent} */ (event).detail;
  if (elt === root) return;
  event.preventDefault();
  // A row of buttons shares one move, and the one that was pressed adds its own value.
  const button = elt.matches("form") ? null : triggeringEvent?.target.closest("button:enabled");
  if (elt.matches("div") && !button) return;
  const form = elt.matches("form") ? elt : document.querySelector(elt.getAttribute("hx-include"));
  const fields = form ? new FormData(form) : new FormData();
  const values = {
    ...Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name)])),
    ...JSON.parse(elt.getAttribute("hx-vals") ?? "{}"),
    ...(button?.name ? { [button.name]: button.value } : {}),
  };
  // A button that is still waiting for its answer has been pressed already.
  if (button?.getAttribute("aria-busy")) return;
  button?.setAttribute("aria-busy", "true");
  submitted(form);
  const ticket = { key: `${page}-${++entries}`, page, seen: root.dataset.version };
  queue.push({ path, values: { ...values, ...ticket } });
  save();
  work();
});

addEventListener("online", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("pageshow", (event) => event.persisted && refresh());
// htmx sets itself up once the document is ready.
document.addEventListener("DOMContentLoaded", () => setTimeout(work));

/** Fetches the table screen again, one request at a time. It takes no entries, so has no outbox. */

import { morph } from "../morph.js";
import { isTemporary, request, retryDelay } from "../posting.js";

export const root = /** @type {HTMLElement} */ (document.querySelector("[data-feed]"));
const banner = /** @type {HTMLElement} */ (document.getElementById("offline"));

/** @type {Promise<void> | null} */
let underWay = null;
let wanted = false;
let failures = 0;
let retry = 0;

export function refresh() {
  wanted = true;
  if (!underWay) underWay = work().finally(() => (underWay = null));
}

export async function idle() {
  await underWay;
}

async function work() {
  while (wanted) {
    wanted = false;
    clearTimeout(retry);
    const answer = await request(String(root.dataset.url));
    failures = isTemporary(answer) ? failures + 1 : 0;
    showOffline(failures > 0);
    if (failures) {
      retry = window.setTimeout(refresh, retryDelay(failures));
      return;
    }
    if (answer.redirect) location.assign(answer.redirect);
    else if (answer.status === 200) show(answer.text);
    else if (answer.status < 500) location.reload();
  }
}

/** @param {string} html */
function show(html) {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  const fresh = parsed.content.querySelector("[data-feed]");
  if (!fresh) return;
  const icons = [...fresh.querySelectorAll("use")];
  morph(root, fresh);
  // An old Chromium never loads an icon that was made outside the page.
  for (const icon of icons) if (icon.isConnected) icon.replaceWith(icon.cloneNode());
  root.dispatchEvent(new CustomEvent("sheet:shown", { bubbles: true }));
}

/** @param {boolean} offline */
function showOffline(offline) {
  if (banner.hidden !== offline) return;
  banner.hidden = !offline;
  banner.textContent = offline ? String(banner.dataset.offline) : "";
}

addEventListener("online", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("pageshow", (event) => event.persisted && refresh());

/** Messages that belong to no field. */

const SHOWN_MS = 7000;
const box = /** @type {HTMLElement} */ (document.getElementById("toast"));
let timer = 0;

/** @param {{text?: string, canned?: string}} message Canned ones are translated in the page. */
export function toast({ text, canned = "" }) {
  box.textContent = text ?? box.dataset[canned] ?? "";
  box.hidden = false;
  clearTimeout(timer);
  timer = window.setTimeout(hideToast, SHOWN_MS);
}

export const DISK_FULL = 507;

/** @param {number} status Of an answer that brought nothing to show, or 0 for none. */
export function toastFailure(status) {
  toast({ canned: status === DISK_FULL ? "full" : status ? "failed" : "unreachable" });
}

export function hideToast() {
  box.hidden = true;
}

/**
 * Bring the refusal beside a field into view or, if the page has none, show it as a toast.
 * @param {string} [text]
 */
export function showRefusal(text) {
  const refusals = [...document.querySelectorAll(".refusal")];
  const inline = refusals.find((refusal) => !text || refusal.textContent === text);
  if (inline) inline.scrollIntoView({ block: "nearest" });
  else if (text) toast({ text });
}

box.addEventListener("click", hideToast);

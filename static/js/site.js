/** What every page loads. */

import "./morph.js";
import "./conveniences.js";
import { showRefusal, toastFailure } from "./toast.js";

const REFUSED = [409, 422];

// htmx drops the answer to a refused form unless told otherwise.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  if (REFUSED.includes(detail.xhr.status)) {
    detail.shouldSwap = true;
    detail.isError = false;
  }
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  if (detail.elt.dataset.feed) return; // The outbox tries again, and reports for itself.
  if (REFUSED.includes(detail.xhr.status)) showRefusal();
  else if (detail.xhr.status >= 400 || detail.xhr.status === 0) toastFailure(detail.xhr.status);
});

// The second half of a double tap would undo the first, or land on whatever came next.
const DOUBLE_TAP_MS = 300;
let last = { x: NaN, y: NaN, at: 0 };

document.addEventListener(
  "click",
  (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, .choice input, a.button");
    if (!control || event.detail === 0 || control.matches("[data-flip-sign], [data-insert], [data-pen]")) return;
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < 12;
    const byFinger = /** @type {PointerEvent} */ (event).pointerType === "touch";
    const quick = event.timeStamp - last.at < DOUBLE_TAP_MS;
    last = { x: event.clientX, y: event.clientY, at: event.timeStamp };
    if (near && quick && (byFinger || event.detail > 1)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

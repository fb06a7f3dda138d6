/** Guessing takes two taps, on a drawing and on a word. The player's own drawing then returns at once. */

import { onClick } from "../conveniences.js";

// The outbox has already queued the guess when this runs.
onClick("#guessing .word-card button", (element) => {
  const button = /** @type {HTMLButtonElement} */ (element);
  const chosen = /** @type {HTMLInputElement | null} */ (button.form?.querySelector(":checked"));
  if (!chosen) return;
  chosen.checked = false;
  chosen.disabled = true;
  for (const same of document.querySelectorAll(`#guessing button[value="${button.value}"]`)) {
    same.setAttribute("disabled", "");
  }
  backToPaper();
});

onClick("#guessing [type=reset]", backToPaper);

function backToPaper() {
  setTimeout(() => document.getElementById("paper")?.focus({ preventScroll: true }));
  scrollTo({ top: 0 });
}

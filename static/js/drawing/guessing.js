/** Tap a drawing, tap a word: the guess goes off, and your own drawing is back at once. */

import { onClick } from "../conveniences.js";

onClick("#guessing .word-card button", (element) => {
  const button = /** @type {HTMLButtonElement} */ (element);
  const chosen = /** @type {HTMLInputElement | null} */ (button.form?.querySelector(":checked"));
  if (!chosen) return;
  document.getElementById(`number-${button.value}`)?.click();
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

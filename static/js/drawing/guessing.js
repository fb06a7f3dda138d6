/** Tap a drawing, tap a word: the guess goes off, and your own drawing is back at once. */

import { onClick } from "../conveniences.js";

// By now the outbox has taken the guess.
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

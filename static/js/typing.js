/** Typed fields save themselves, and Enter moves on. */

import { inputById, onClick } from "./conveniences.js";

const PAUSE_MS = 350;
/** @type {HTMLFormElement | null} */
let unsaved = null;
let timer = 0;

function saveTyping() {
  clearTimeout(timer);
  const form = unsaved;
  unsaved = null;
  if (form?.isConnected) htmx.trigger(form, "typed");
}

document.addEventListener("input", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  if (!input.matches("[data-autosave]")) return;
  if (unsaved !== input.form) saveTyping();
  // Against the clock, steady typing must not keep putting off the save.
  if (unsaved && input.matches("[data-timed]")) return;
  clearTimeout(timer);
  // An emptied number is about to be typed anew; leaving the field saves it as blank.
  const unfinished = input.inputMode === "numeric" && /^\s*[-−]?\s*$/.test(input.value);
  unsaved = unfinished ? null : input.form;
  timer = window.setTimeout(saveTyping, PAUSE_MS);
});

// The form sends itself on a change, and a later resend would overwrite an undo.
document.addEventListener("change", () => (unsaved = null), true);
document.addEventListener("click", (event) => {
  if (/** @type {Element} */ (event.target).closest("[hx-post]:not(form), a")) saveTyping();
}, true);
addEventListener("pagehide", saveTyping);
document.addEventListener("timer:bell", saveTyping);

document.addEventListener("focusin", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  if (input.matches("[data-autosave][inputmode=numeric]") && input.value !== "-") input.select();
});

document.addEventListener("keydown", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  if (event.key !== "Enter" || event.isComposing || !input.matches("[data-autosave]")) return;
  event.preventDefault();
  /** @type {HTMLElement[]} */
  const stops = [...document.querySelectorAll("[data-autosave], .actions .primary")].map(
    (stop) => /** @type {HTMLElement} */ (stop),
  );
  stops[stops.indexOf(input) + 1]?.focus();
});

// The iPhone's numeric keypad has no minus key.
onClick("[data-flip-sign]", (button) => {
  const input = inputById(button.dataset.flipSign);
  const digits = input.value.trim().replace(/^[-−+]/, "");
  input.value = /^[-−]/.test(input.value.trim()) ? digits : `-${digits}`;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  if (!digits) input.focus();
  saveTyping();
});

/** On a slow connection, somebody may have begun before the scripts arrived. */
function sendEarlyEntries() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "back_forward") return; // The browser has filled in what was there before.
  const begun = [...document.querySelectorAll("[data-feed] form[hx-trigger] input")].filter((each) => {
    const input = /** @type {HTMLInputElement} */ (each);
    const toggled = input.checked !== input.defaultChecked;
    return toggled || (input.matches("[data-autosave]") && input.value !== input.defaultValue);
  });
  for (const form of new Set(begun.map((input) => input.closest("form")))) {
    if (form) htmx.trigger(form, "change");
  }
}

// htmx sets itself up once the document is ready.
document.addEventListener("DOMContentLoaded", () => setTimeout(sendEarlyEntries));

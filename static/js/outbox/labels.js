/** Names what was entered in the words that the page used. */

const LONGEST = 60;

/** @param {Element | null | undefined} element */
export function wordsOf(element) {
  if (!element) return "";
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const part of copy.querySelectorAll("[aria-hidden], .token, select, output")) part.remove();
  for (const part of copy.querySelectorAll("*")) part.after(" ");
  const words = element.getAttribute("aria-label") ?? copy.textContent ?? "";
  return words.replace(/\s+/g, " ").trim().slice(0, LONGEST);
}

/** @param {HTMLInputElement} field */
export const labelOf = (field) => wordsOf(field.hasAttribute("aria-label") ? field : field.labels?.[0]);

/** @param {HTMLFormElement} form */
function contents(form) {
  return [...form.querySelectorAll("input")].flatMap((field) => {
    if (field.type === "hidden" || !field.value) return [];
    if (field.type === "checkbox" || field.type === "radio") return field.checked ? [labelOf(field) || field.value] : [];
    return [[labelOf(field), field.value].filter(Boolean).join(": ")];
  });
}

/**
 * @param {Element} source What sends the entry.
 * @param {HTMLFormElement | null} form
 * @param {Element | null} button
 */
export function describe(source, form, button) {
  const game = wordsOf(document.querySelector("#sheet h1"));
  const round = wordsOf(document.getElementById("round-heading"));
  // A phone that is passed round must not show one player's answers to the next.
  if (new URLSearchParams(location.search).has("seat")) return [game, round].filter(Boolean).join(" · ");
  const about = source.closest(".card, details")?.querySelector("summary, legend, h3");
  const entered = form ? contents(form).join(", ") : "";
  return [game, round, wordsOf(about), wordsOf(button), entered].filter(Boolean).join(" · ");
}

/**
 * Gives back what was typed into a form whose post failed. An error page lists what the site
 * received, and gets the fields' labels from here. A page marked `data-turned-away` answers a post
 * that the site never read, so the browser's own copy becomes a note at the top of the page.
 */

import { labelOf } from "./outbox/labels.js";
import { add } from "./outbox/store.js";
import { keep, recall } from "./storage.js";

const LABELS = "labels";
const TYPED = "typed";
const UNTYPED = ["hidden", "password", "file", "submit", "button", "radio", "checkbox", "select-one", "select-multiple"];

/** @param {HTMLInputElement[]} fields */
function lines(fields) {
  const typed = fields.filter((field) => field.value?.trim() && !UNTYPED.includes(field.type));
  return typed.map((field) => [labelOf(field).replace(/:$/, ""), field.value].filter(Boolean).join(": "));
}

document.addEventListener("submit", ({ target }) => {
  const form = /** @type {HTMLFormElement} */ (target);
  const fields = /** @type {HTMLInputElement[]} */ ([...form.elements]);
  keep(LABELS, fields.map((field) => [field.name, UNTYPED.includes(field.type) ? null : labelOf(field)]));
  // The outbox keeps a live page's entries itself. A password may be on show, as plain text.
  const skipped = form.matches("[data-feed] [hx-post]") || form.querySelector("[name*=password]");
  const posts = form.matches("[method=post i], [hx-post]");
  keep(TYPED, posts && !skipped ? lines(fields) : []);
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.successful) keep(TYPED, []);
});

const labels = new Map(recall(LABELS));

for (const row of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-typed-into]"))) {
  const label = labels.get(row.dataset.typedInto);
  if (label === null) row.remove();
  else if (label) row.prepend(Object.assign(document.createElement("b"), { textContent: label }));
}

const message = document.querySelector("[data-turned-away]")?.getAttribute("data-turned-away");
const label = recall(TYPED).join("\n");
keep(TYPED, []);
if (message && label) add({ kind: "entry", url: "", queue: "", body: null, answered: true, label, message });

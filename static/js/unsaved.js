/** Stores a form's labels, so that an error page can name the fields whose text it gives back. */

import { labelOf } from "./outbox/labels.js";
import { keep, recall } from "./storage.js";

const STORE = "labels";

document.addEventListener("submit", ({ target }) => {
  const fields = /** @type {HTMLInputElement[]} */ ([.../** @type {HTMLFormElement} */ (target).elements]);
  keep(STORE, fields.map((field) => [field.name, field.type === "hidden" ? null : labelOf(field)]));
});

const labels = new Map(recall(STORE));

for (const row of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-typed-into]"))) {
  const label = labels.get(row.dataset.typedInto);
  if (label === null) row.remove();
  else if (label) row.prepend(Object.assign(document.createElement("b"), { textContent: label }));
}

/** The photo of a build goes up as soon as it is taken. */

import { refresh } from "./outbox.js";
import { post } from "./posting.js";
import { toast, toastFailure } from "./toast.js";

const PATIENCE_MS = 120_000;

document.addEventListener("change", async (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const file = input.files?.[0];
  if (!input.dataset.upload || !file) return;
  input.parentElement?.setAttribute("aria-busy", "true");
  const answer = await post(input.dataset.upload, file, PATIENCE_MS);
  input.value = "";
  if (answer?.status === 422) toast({ text: await answer.text() });
  else if (!answer?.ok) toastFailure(answer?.status ?? 0);
  refresh();
});

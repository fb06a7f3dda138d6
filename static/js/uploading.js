/** The photo of a build goes into the outbox as soon as it is taken. */

import { discard, isOnItsWay } from "./outbox/delivery.js";
import { keepPhoto } from "./outbox/photos.js";
import { add, newId, unsent } from "./outbox/store.js";
import { refresh } from "./outbox.js";
import { toast } from "./toast.js";

/** The upload URL of each file input, as it was when its camera opened. @type {WeakMap<EventTarget, string>} */
const opened = new WeakMap();

/** @param {Event} event */
async function keep(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const [file, url] = [input.files?.[0], opened.get(input) ?? input.dataset.upload];
  if (!url || !file) return;
  const id = newId();
  const kept = keepPhoto(id, file);
  opened.delete(input);
  input.value = "";
  await kept;
  for (const older of unsent()) if (older.queue === url && !isOnItsWay(older)) discard(older);
  add({ id, kind: "photo", url, queue: url, body: null });
}

function showWaiting() {
  for (const each of document.querySelectorAll("[data-photo-waits]")) {
    const note = /** @type {HTMLElement} */ (each);
    note.hidden = !unsent().some((item) => item.queue === note.dataset.photoWaits);
  }
}

// The round may end while the camera is open. Events of a removed input do not bubble, so listen on it.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.upload)) return;
  opened.set(target, target.dataset.upload);
  target.addEventListener("change", keep);
});
document.addEventListener("change", keep);

document.addEventListener("outbox:answered", (event) => {
  const { item, answer } = /** @type {CustomEvent} */ (event).detail;
  if (item.kind !== "photo") return;
  event.preventDefault();
  if (answer.status === 422) toast({ text: answer.text });
  refresh();
});
document.addEventListener("outbox:changed", showWaiting);
document.addEventListener("sheet:shown", showWaiting);
showWaiting();

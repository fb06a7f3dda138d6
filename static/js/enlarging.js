/** A tap on a picture shows it large. */

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-enlarge]");
  if (!(button instanceof HTMLElement)) return;
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("enlarged"));
  const image = /** @type {HTMLImageElement} */ (dialog.querySelector("img"));
  image.src = String(button.dataset.enlarge);
  dialog.showModal();
});

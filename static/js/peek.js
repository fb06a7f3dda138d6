/** A secret that shows only while its button is held. */

const hide = () => document.querySelector(".peeking")?.classList.remove("peeking");

/** @param {Event} event */
function show(event) {
  if (event instanceof KeyboardEvent && ![" ", "Enter"].includes(event.key)) return;
  /** @type {Element} */ (event.target).closest("[data-peek]")?.classList.add("peeking");
}

for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, show);
for (const name of ["pointerup", "pointercancel", "keyup"]) document.addEventListener(name, hide);
addEventListener("blur", hide);

// A long press would otherwise open the phone's own menu.
document.addEventListener("contextmenu", (event) => {
  if (/** @type {Element} */ (event.target).closest("[data-peek]")) event.preventDefault();
});

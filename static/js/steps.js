/** A row of folds with one answer each: a tap notes it and opens the next, even while offline. */

document.addEventListener("click", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const step = input.matches("[type=radio]") && input.closest("[data-steps] details");
  if (!step) return;
  /** @type {HTMLOutputElement} */ (step.querySelector("output")).textContent = input.value;
  // Arrow keys also "click" radio buttons, on their way to the one that is meant.
  if (event.detail === 0) return;
  const steps = [...(step.parentElement?.querySelectorAll("details") ?? [])];
  const next = steps.find((other) => other.querySelector("output")?.textContent === "");
  step.removeAttribute("open");
  next?.setAttribute("open", "");
  next?.scrollIntoView({ block: "nearest" });
});

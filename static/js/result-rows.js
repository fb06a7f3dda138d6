/** In the form for a finished game, a row's tick and its entries stay in step. */

document.addEventListener("input", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const row = input.closest(".result-row");
  const plays = /** @type {HTMLInputElement | null} */ (row?.querySelector("[name$='-plays']"));
  if (!row || !plays) return;
  if (input !== plays) {
    plays.checked ||= input.type === "checkbox" ? input.checked : input.value !== "";
  } else if (!plays.checked) {
    for (const other of row.querySelectorAll("input")) {
      if (other.type === "checkbox") other.checked = false;
      else other.value = "";
    }
  }
});

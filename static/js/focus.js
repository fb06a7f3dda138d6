/** Where the keyboard's focus goes when an update takes its control away. */

const CONTROLS = "a[href], button:enabled, input:enabled, select, textarea, summary, [tabindex='0']";

/** @returns {() => void} To be called after the update. */
export function rememberFocus() {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || focused === document.body) return () => {};
  const byKeyboard = focused.matches(":focus-visible");
  /** @type {Element[]} */
  const around = [];
  for (let outer = focused.parentElement; outer; outer = outer.parentElement) around.push(outer);

  return () => {
    if (takesFocus(focused) || !byKeyboard) return;
    // Focus the heading and not a button, since somebody who was typing may be about to press Enter.
    const heading = document.getElementById("round-heading");
    if (heading && focused.matches("[data-timed]") && takesFocus(heading)) return;
    // A text field would bring up a phone's keyboard unasked.
    const near = around.flatMap((outer) => [...outer.querySelectorAll(CONTROLS)]);
    near.some((control) => !control.matches("input:not([type])") && takesFocus(control));
  };
}

/** @param {Element} control */
function takesFocus(control) {
  if (control instanceof HTMLElement && control.isConnected) control.focus({ preventScroll: true });
  return document.activeElement === control && !control.matches(":disabled");
}

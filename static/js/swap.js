/** The `morph` swap for htmx. */

import { rememberFocus } from "./focus.js";
import { morph, submitted } from "./morph.js";

/**
 * @param {Element} target
 * @param {string} html
 */
export function swap(target, html) {
  const style = { swapStyle: "morph", swapDelay: 0, settleDelay: 0 };
  htmx.swap(target, html, style, { contextElement: target });
}

document.addEventListener("htmx:beforeSend", (event) => {
  submitted(/** @type {Element} */ (event.target).closest("form"));
});

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    const fresh = /** @type {DocumentFragment} */ (fragment).firstElementChild;
    if (style !== "morph" || !fresh) return false;
    const old = /** @type {HTMLElement} */ (target);
    const restoreFocus = rememberFocus();
    morph(old, fresh, "background" in old.dataset);
    restoreFocus();
    htmx.process(old);
    return [];
  },
});

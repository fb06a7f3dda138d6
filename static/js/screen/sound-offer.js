/** Nobody taps a television, so it asks for a press before the first game and beside a timer. */

import { canSound, startSound, tick } from "../sound.js";

const offer = /** @type {HTMLElement} */ (document.getElementById("sound-offer"));

function show() {
  const useful = Boolean(window.AudioContext && document.querySelector("#waiting, #timer"));
  // Some televisions need no press.
  if (useful && offer.hidden) startSound();
  // Whoever pressed hears that it worked.
  if (!offer.hidden && canSound()) tick();
  offer.hidden = !useful || canSound();
}

document.addEventListener("sheet:shown", show);
document.addEventListener("sound:changed", show);
show();

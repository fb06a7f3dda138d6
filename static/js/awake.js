/** Keeps the display on. Browsers allow that only over HTTPS and on localhost. */

/** @type {Set<string>} */
const reasons = new Set();
/** @type {WakeLockSentinel | null} */
let lock = null;
let asking = false;

/**
 * @param {string} reason The display may sleep again once no reason is left.
 * @param {boolean} holds
 */
export function keepAwake(reason, holds) {
  reasons[holds ? "add" : "delete"](reason);
  update();
}

async function update() {
  // eslint-disable-next-line no-restricted-properties -- Where it is missing, nothing happens.
  const { wakeLock } = navigator;
  if (!wakeLock || asking) return;
  if (reasons.size && !lock && !document.hidden) {
    asking = true;
    // A device that is saving its battery refuses.
    lock = await wakeLock.request("screen").catch(() => null);
    asking = false;
    if (lock) lock.addEventListener("release", forget);
  }
  if (lock && !reasons.size) {
    lock.release();
    lock = null;
  }
}

/** @param {Event} event */
function forget(event) {
  if (event.target === lock) lock = null;
}

// A hidden page loses its lock, and Safari may grant one only after a tap.
document.addEventListener("visibilitychange", update);
document.addEventListener("click", update);

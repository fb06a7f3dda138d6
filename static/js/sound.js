/** The timer's sounds, which are synthesised and need no files. */

/** @type {AudioContext | undefined} */
let audio;

export const canSound = () => audio !== undefined && audio.state === "running";

/** Browsers allow this during a tap or a key press, and some televisions at any time. */
export function startSound() {
  if (!window.AudioContext) return;
  if (!audio) {
    audio = new AudioContext();
    audio.onstatechange = () => document.dispatchEvent(new CustomEvent("sound:changed"));
  }
  // A device without a loudspeaker refuses.
  if (!canSound()) audio.resume().catch(() => {});
}

// Any tap will do, since the one that starts a turn comes before its timer is on the page.
for (const name of ["click", "touchend", "keydown"]) {
  document.addEventListener(name, startSound, true);
}
// An iPhone interrupts the sound of a page that is hidden.
document.addEventListener("visibilitychange", () => {
  if (audio && !document.hidden) startSound();
});

/** This also pauses an iPhone's music, so it waits until a timer runs. */
export function overrideMuteSwitch() {
  // eslint-disable-next-line no-restricted-properties -- Only Safari has it, or needs it.
  const { audioSession } = navigator;
  if (audioSession) audioSession.type = "playback";
}

/**
 * @param {number} hertz
 * @param {number} seconds
 * @param {number} [delay]
 */
function tone(hertz, seconds, delay = 0) {
  // A context that is not running would save its tones up, and play them all at the next tap.
  if (!audio || !canSound()) return;
  const start = audio.currentTime + delay;
  const oscillator = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.5, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}

export function tick() {
  tone(880, 0.12);
}

export function bell() {
  for (const [n, hertz] of [1319, 1047, 1568].entries()) tone(hertz, 1.2, n * 0.16);
  // eslint-disable-next-line no-restricted-properties -- iPhones only ring.
  if (canSound() && "vibrate" in navigator) navigator.vibrate([200, 80, 200]);
}

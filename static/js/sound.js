/** The timer's sounds, which are synthesised and need no files. */

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a tap.
document.addEventListener("click", () => {
  if (!document.getElementById("timer")) return;
  audio ??= new AudioContext();
  audio.resume();
});

/**
 * @param {number} hertz
 * @param {number} seconds
 * @param {number} [delay]
 */
function tone(hertz, seconds, delay = 0) {
  if (!audio) return;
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
  if (audio) navigator.vibrate?.([200, 80, 200]);
}

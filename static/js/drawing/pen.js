/** Drawing with a finger, a pen, a mouse or the arrow keys. */

import { onClick } from "../conveniences.js";
import "./receiving.js";
import { add } from "./sending.js";
import { drawingOf, SIDE, visible } from "./strokes.js";

const SMALLEST_STEP = 4;
const KEY_STEP = 25;
const STROKES_A_MARK = 1000;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {{id: number, length: number, at: number[], pointer?: number} | null} */
let stroke = null;
/** What the last clearing hid, until something else is drawn. @type {number[]} */
let cleared = [];
let nib = [SIDE / 2, SIDE / 2];

const ownCanvas = () =>
  /** @type {HTMLCanvasElement | null} */ (document.querySelector("#paper canvas"));
/** @param {number} value */
const onPaper = (value) => Math.min(SIDE, Math.max(0, Math.round(value)));

/** @param {number} [pointer] */
function begin(pointer) {
  stroke = { id: crypto.getRandomValues(new Uint32Array(1))[0] >>> 1, length: 0, at: [], pointer };
  cleared = [];
}

/** @param {number[]} point */
function reach(point) {
  const canvas = ownCanvas();
  if (!stroke || !canvas) return;
  if (Math.hypot(point[0] - stroke.at[0], point[1] - stroke.at[1]) < SMALLEST_STEP) return;
  add(canvas, ["line", stroke.id, stroke.length, [...point]]);
  stroke.length += 2;
  stroke.at = point;
}

/** @param {PointerEvent} event */
function follow(event) {
  const box = ownCanvas()?.getBoundingClientRect();
  if (!box?.width || stroke?.pointer !== event.pointerId) return;
  // eslint-disable-next-line no-restricted-properties -- Without it, the event itself serves.
  const between = event.getCoalescedEvents?.() ?? [];
  for (const { clientX, clientY } of between.length ? between : [event]) {
    reach([(clientX - box.left) / box.width, (clientY - box.top) / box.height].map((n) => onPaper(n * SIDE)));
  }
}

/**
 * Otherwise Chrome takes a quick stroke for a fling, and swallows the next tap to stop it.
 * @param {Event} event
 */
const noGesture = (event) => event.preventDefault();

document.addEventListener("pointerdown", (event) => {
  // A resting palm or a second finger does not take over, but a pen does.
  const busy = stroke?.pointer !== undefined && event.pointerType === "touch" && !event.isPrimary;
  if (event.target !== ownCanvas() || event.button > 0 || busy) return;
  ownCanvas()?.setPointerCapture(event.pointerId);
  ownCanvas()?.addEventListener("touchstart", noGesture, { passive: false });
  begin(event.pointerId);
  follow(event);
});
document.addEventListener("pointermove", follow);
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, (event) => {
    if (stroke?.pointer === /** @type {PointerEvent} */ (event).pointerId) stroke = null;
  });
}

document.addEventListener("keydown", (event) => {
  const paper = /** @type {HTMLElement} */ (event.target);
  if (paper.id !== "paper" || !(event.key === " " || event.key in ARROWS)) return;
  event.preventDefault();
  if (event.key in ARROWS) nib = nib.map((n, axis) => onPaper(n + KEY_STEP * ARROWS[event.key][axis]));
  else if (stroke) stroke = null;
  else begin();
  reach(nib);
  // It is set on the root element, which an update of the sheet does not touch.
  document.documentElement.style.setProperty("--nib", `${nib[1] / 10}% auto auto ${nib[0] / 10}%`);
});

onClick("[data-pen]", (button) => {
  const canvas = ownCanvas();
  if (!canvas) return;
  const shown = visible(drawingOf(canvas.dataset.deal, canvas.dataset.seat));
  const clearing = button.dataset.pen === "clear";
  const restoring = !clearing && cleared.length > 0;
  const strokes = restoring ? cleared : clearing ? shown : shown.slice(-1);
  for (let first = 0; first < strokes.length; first += STROKES_A_MARK) {
    add(canvas, [restoring ? "show" : "hide", strokes.slice(first, first + STROKES_A_MARK)]);
  }
  if (strokes.length) cleared = clearing ? shown : [];
  stroke = null;
});

// In browsers that render before scripts have run, the paper stays hidden until now.
document.documentElement.classList.add("has-pen");

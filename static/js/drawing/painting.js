/** Keeps every canvas showing its drawing. */

import { drawingOf, SIDE, visible } from "./strokes.js";

const INK = "#2d2218";
const WIDTH = 11;
const THINNEST_PIXELS = 4.5;

/** What each canvas shows now. @type {WeakMap<HTMLCanvasElement, string>} */
const painted = new WeakMap();
let waiting = false;

export const canvases = () =>
  /** @type {HTMLCanvasElement[]} */ ([...document.querySelectorAll("canvas[data-ink]")]);

export function repaint() {
  if (waiting) return;
  waiting = true;
  requestAnimationFrame(() => {
    waiting = false;
    for (const canvas of canvases()) paint(canvas);
  });
}

/** @param {HTMLCanvasElement} canvas */
function paint(canvas) {
  const { deal, seat } = canvas.dataset;
  const drawing = drawingOf(deal, seat);
  const state = [deal, seat, drawing.version, canvas.width].join();
  const pen = canvas.getContext("2d");
  if (!pen || painted.get(canvas) === state) return;
  painted.set(canvas, state);
  const scale = canvas.width / SIDE;
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  pen.clearRect(0, 0, SIDE, SIDE);
  const lineWidth = Math.max(WIDTH, THINNEST_PIXELS / scale);
  Object.assign(pen, { strokeStyle: INK, lineWidth, lineCap: "round", lineJoin: "round" });
  pen.beginPath();
  for (const stroke of visible(drawing)) trace(pen, drawing.lines.get(stroke) || []);
  pen.stroke();
}

/**
 * Curves through the midpoints smooth a finger's corners.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} line
 */
function trace(pen, line) {
  pen.moveTo(line[0], line[1]);
  for (let n = 2; n + 3 < line.length; n += 2) {
    const [x, y, nextX, nextY] = line.slice(n, n + 4);
    pen.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
  }
  pen.lineTo(line[line.length - 2] + 0.01, line[line.length - 1]); // A dot needs some length.
}

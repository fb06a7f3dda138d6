/** Puts this phone's marks into the outbox, in batches. */

import { isOnItsWay } from "../outbox/delivery.js";
import { add as store, find, save, unsent } from "../outbox/store.js";
import { toast } from "../toast.js";
import { canvases, repaint } from "./painting.js";
import { apply, drawingOf } from "./strokes.js";

/** @typedef {import("./strokes.js").Mark} Mark */

const FULL_BATCH = 2000;

let latest = "";

/** @param {Mark[]} marks */
const size = (marks) => marks.flat(2).length + 8 * marks.length;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Mark} mark
 */
export function add(canvas, mark) {
  const { ink = "", deal, seat } = canvas.dataset;
  apply(drawingOf(deal, seat), [mark]);
  repaint();
  // A batch that may have arrived can still grow, since repeating a mark changes nothing.
  const batch = find(latest);
  if (!batch || isOnItsWay(batch) || batch.url !== ink || size(batch.body) > FULL_BATCH) {
    latest = store({ kind: "ink", url: ink, queue: ink, body: [mark], seat }).id;
    return;
  }
  const last = batch.body.at(-1);
  if (mark[0] === "line" && last[0] === "line" && last[1] === mark[1]) last[3].push(...mark[3]);
  else batch.body.push(mark);
  save(batch);
}

/** Applies the marks that have not reached the server on top of those that have. */
function applyUnsent() {
  const { ink, deal } = canvases()[0]?.dataset ?? {};
  for (const { url, seat, body } of unsent()) if (url === ink) apply(drawingOf(deal, seat), body);
}

document.addEventListener("ink:received", applyUnsent);
document.addEventListener("outbox:answered", (event) => {
  const { item, answer } = /** @type {CustomEvent} */ (event).detail;
  if (item.kind !== "ink") return;
  event.preventDefault();
  // At the end of a round the sheet itself says why the last marks came too late.
  if (answer.status === 422 && document.getElementById("paper")) toast({ text: answer.text });
});

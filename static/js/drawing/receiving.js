/** Everybody's marks come by the stream, numbered. After a gap, what is missing is fetched. */

import { timeout } from "../posting.js";
import { canvases, repaint } from "./painting.js";
import { apply, drawingOf } from "./strokes.js";

/** @typedef {[number, string, number, import("./strokes.js").Mark[]]} Batch */
/** @typedef {{latest: number, batches: Batch[]}} News */

const RETRY_MS = 1500;
const PATIENCE_MS = 15000;

let source = "";
let have = 0;
let latest = 0;
let fetching = false;

/** @param {Batch} batch */
function take([number, deal, seat, marks]) {
  apply(drawingOf(deal, seat), marks);
  have = number;
}

function show() {
  document.dispatchEvent(new CustomEvent("ink:received"));
  repaint();
}

async function catchUp() {
  if (fetching || !source) return;
  fetching = true;
  const from = source;
  try {
    const signal = timeout(PATIENCE_MS);
    /** @type {News} */
    const news = await (await fetch(`${from}?after=${have}`, { signal })).json();
    if (from === source) {
      for (const batch of news.batches) if (batch[0] > have) take(batch);
      have = Math.max(have, news.latest);
      show();
    }
    if (from !== source || have < latest) setTimeout(catchUp);
  } catch {
    setTimeout(catchUp, RETRY_MS);
  }
  fetching = false;
}

document.addEventListener("live:ink", (event) => {
  /** @type {News} */
  const news = /** @type {CustomEvent} */ (event).detail;
  if (!source) return;
  for (const batch of news.batches) if (batch[0] === have + 1) take(batch);
  latest = news.latest;
  show();
  if (have < latest) catchUp();
});

function follow() {
  const [first] = canvases();
  const shown = first ? String(first.dataset.ink) : "";
  if (shown !== source) {
    [source, have, latest] = [shown, 0, 0];
    catchUp();
  }
  repaint();
}

document.addEventListener("live:polled", catchUp);
document.addEventListener("sheet:shown", follow);
follow();

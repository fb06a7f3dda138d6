/** Sends this phone's marks in order, a batch at a time, until each has arrived. */

import { beforeEntry } from "../outbox.js";
import { post } from "../posting.js";
import { keep, recall } from "../storage.js";
import { toast } from "../toast.js";
import { repaint } from "./painting.js";
import { apply, drawingOf } from "./strokes.js";

/** @typedef {import("./strokes.js").Mark} Mark */
/** @typedef {{ink?: string, deal?: string, seat?: string, marks: Mark[]}} Batch */

const STORE = "ink";
const PAUSE_MS = 80;
const RETRY_MS = 700;
const PATIENCE_MS = 8000;
const FULL_BATCH = 2000;

/** @type {Batch[]} */
const queue = recall(STORE);
/** Already on its way, so nothing may be added to it. @type {Batch | undefined} */
let sealed;
/** @type {Promise<void> | null} */
let sending = null;

/** @param {Batch} batch */
const size = (batch) => batch.marks.flat(2).length + 8 * batch.marks.length;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Mark} mark
 */
export function add(canvas, mark) {
  const { ink, deal, seat } = canvas.dataset;
  apply(drawingOf(deal, seat), [mark]);
  repaint();
  let batch = queue.at(-1);
  if (!batch || batch === sealed || batch.ink !== ink || size(batch) > FULL_BATCH) {
    batch = { ink, deal, seat, marks: [] };
    queue.push(batch);
  }
  const last = batch.marks.at(-1);
  if (mark[0] === "line" && last?.[0] === "line" && last[1] === mark[1]) last[3].push(...mark[3]);
  else batch.marks.push(mark);
  send();
}

/** What has not arrived yet lies on top of what the server says. */
export function applyUnsent() {
  for (const { deal, seat, marks } of queue) apply(drawingOf(deal, seat), marks);
}

function send() {
  sending ??= drain().finally(() => {
    sending = null;
  });
  return sending;
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function drain() {
  while (queue.length) {
    sealed = queue[0];
    keep(STORE, queue);
    const began = performance.now();
    const answer = await post(sealed.ink ?? "", JSON.stringify(sealed.marks), PATIENCE_MS);
    if (!answer || answer.status >= 500 || [408, 429].includes(answer.status)) {
      setTimeout(send, RETRY_MS);
      return;
    }
    queue.shift();
    keep(STORE, queue);
    // At the end of a round the sheet itself says why the last marks came too late.
    if (answer.status === 422 && document.getElementById("paper")) toast({ text: await answer.text() });
    await pause(PAUSE_MS - (performance.now() - began));
  }
}

// Taking a bonus ends the drawing, so the last stroke goes first.
beforeEntry.push(async ({ kind }) => kind !== "done" || send().then(() => queue.length === 0));
addEventListener("pagehide", () => keep(STORE, queue));
send();

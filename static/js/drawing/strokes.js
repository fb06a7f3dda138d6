/** The round's drawings, built up from marks. `games/rules/ink.py` describes those. */

/** @typedef {["line", number, number, number[]] | ["hide" | "show", number[]]} Mark */
/** @typedef {{lines: Map<number, number[]>, hidden: Set<number>, version: number}} Drawing */

export const SIDE = 1000;

/** @type {Map<string, Drawing>} */
const drawings = new Map();

/**
 * @param {string | undefined} deal
 * @param {string | number | undefined} seat
 */
export function drawingOf(deal, seat) {
  const key = `${deal}/${seat}`;
  const drawing = drawings.get(key) || { lines: new Map(), hidden: new Set(), version: 0 };
  drawings.set(key, drawing);
  return drawing;
}

/**
 * @param {Drawing} drawing
 * @param {Mark[]} marks
 */
export function apply(drawing, marks) {
  for (const mark of marks) {
    if (mark[0] === "line") {
      const [, stroke, from, points] = mark;
      const line = drawing.lines.get(stroke) || [];
      line.splice(from, points.length, ...points);
      drawing.lines.set(stroke, line);
    } else {
      for (const stroke of mark[1]) drawing.hidden[mark[0] === "hide" ? "add" : "delete"](stroke);
    }
  }
  drawing.version++;
}

/** @param {Drawing} drawing */
export const visible = (drawing) => [...drawing.lines.keys()].filter((id) => !drawing.hidden.has(id));

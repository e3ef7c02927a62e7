// Pen strokes to a retina, bit for bit as app/perceptron/strokes.py, which explains the arithmetic.

import { BOX, centreByMass, PIXELS, SIDE } from "./retina.js";

/** @typedef {number[][][]} Strokes lists of [x, y] points, y down */

export const MAX_POINTS = 20000;
const GRID = 16;
const PEN_RADIUS = 20;
const SPAN = BOX * GRID - 2 * PEN_RADIUS;
const SPECK_RATIO = 10;
const SPECK_REACH = 0.125;

/**
 * Fit the strokes to the box, draw them, and centre them by mass.
 * @param {Strokes} strokes
 */
export function strokesToRetina(strokes) {
  const drawn = strokes.filter((stroke) => stroke.length);
  if (!drawn.length) return new Uint8Array(PIXELS);
  const lines = withoutStraySpecks(drawn);
  const { low, extent, size } = bounds(lines.map(bounds).flatMap((box) => [box.low, box.high]));
  /** @type {(value: number, axis: number) => number} */
  const fit = (value, axis) =>
    Math.floor(((value - low[axis]) / (size || 1) - extent[axis] / (size || 1) / 2) * SPAN + 0.5) +
    (BOX * GRID) / 2;
  return centreByMass(draw(lines, fit, BOX), BOX);
}

/**
 * Draw the strokes where they lie, as if the retina were the whole pad.
 * @param {Strokes} strokes
 * @param {number} padSize
 */
export function strokesInPlace(strokes, padSize) {
  return draw(strokes, (value) => Math.round((value / padSize) * SIDE * GRID), SIDE);
}

/** @param {Strokes} lines */
function withoutStraySpecks(lines) {
  if (lines.length === 1) return lines;
  const boxes = lines.map(bounds);
  const largest = boxes.reduce((most, box) => Math.max(most, box.size), 0);
  const ink = bounds(boxes.flatMap((box) => (box.size * SPECK_RATIO >= largest ? [box.low, box.high] : [])));
  const reach = ink.size * SPECK_REACH;
  return lines.filter((_, i) =>
    [0, 1].every(
      (axis) => boxes[i].high[axis] >= ink.low[axis] - reach && boxes[i].low[axis] <= ink.high[axis] + reach,
    ),
  );
}

/** @param {number[][]} points */
function bounds(points) {
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 2; axis++) {
      low[axis] = Math.min(low[axis], point[axis]);
      high[axis] = Math.max(high[axis], point[axis]);
    }
  }
  const extent = [high[0] - low[0], high[1] - low[1]];
  return { low, high, extent, size: Math.max(...extent) };
}

/**
 * Light each pixel whose centre is within the pen's radius of a segment.
 * @param {Strokes} lines
 * @param {(value: number, axis: number) => number} toGrid
 * @param {number} side
 */
function draw(lines, toGrid, side) {
  const ink = new Uint8Array(side * side);
  /** @type {(a: number, b: number) => number} */
  const first = (a, b) => Math.max(Math.floor((Math.min(a, b) - PEN_RADIUS) / GRID), 0);
  /** @type {(a: number, b: number) => number} */
  const last = (a, b) => Math.min(Math.floor((Math.max(a, b) + PEN_RADIUS) / GRID), side - 1);
  for (const line of lines) {
    for (let i = 0; i < line.length; i++) {
      const end = line[i + 1] ?? line[i];
      const x0 = toGrid(line[i][0], 0);
      const y0 = toGrid(line[i][1], 1);
      const dx = toGrid(end[0], 0) - x0;
      const dy = toGrid(end[1], 1) - y0;
      const length2 = Math.max(dx * dx + dy * dy, 1);
      for (let row = first(y0, y0 + dy), bottom = last(y0, y0 + dy); row <= bottom; row++) {
        for (let column = first(x0, x0 + dx), right = last(x0, x0 + dx); column <= right; column++) {
          if (ink[row * side + column]) continue;
          const x = (column + 0.5) * GRID - x0;
          const y = (row + 0.5) * GRID - y0;
          const along = x * dx + y * dy;
          const nearest = Math.min(Math.max(along, 0), length2);
          if ((x * x + y * y - PEN_RADIUS * PEN_RADIUS) * length2 <= nearest * (2 * along - nearest)) {
            ink[row * side + column] = 1;
          }
        }
      }
    }
  }
  return ink;
}

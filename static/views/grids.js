// Square grids: painting retinas, wires and evidence on them, and finding their cells.

import { SIDE } from "../perceptron/retina.js";
import { ARROWS, clamp, placeOn } from "./dom.js";
import { colours } from "./surface.js";

/** @typedef {CanvasRenderingContext2D} Context */

/** @type {(context: Context, width: number, retina: Uint8Array, colour?: string) => void} */
export function paintRetina(context, width, retina, colour = colours.ink) {
  const cell = width / SIDE;
  const gap = cell > 5 ? 1 : 0;
  context.fillStyle = colour;
  for (let pixel = 0; pixel < retina.length; pixel++) {
    if (!retina[pixel]) continue;
    const [column, row] = [pixel % SIDE, Math.floor(pixel / SIDE)];
    const [x, y] = [Math.round(column * cell), Math.round(row * cell)];
    context.fillRect(x, y, Math.round((column + 1) * cell) - x - gap, Math.round((row + 1) * cell) - y - gap);
  }
}

/**
 * Mark pixels with a solid square for a positive value and a ring for a negative one.
 * @param {Context} context
 * @param {number} width
 * @param {Iterable<number[]>} marks [pixel, value] pairs, where ±1 fills a cell
 */
export function paintSigns(context, width, marks) {
  const cell = width / SIDE;
  const [squares, rings] = [new Path2D(), new Path2D()];
  for (const [pixel, value] of marks) {
    const radius = (Math.sqrt(Math.abs(value)) * cell) / 2;
    if (radius < cell / 9) continue;
    const [x, y] = [((pixel % SIDE) + 0.5) * cell, (Math.floor(pixel / SIDE) + 0.5) * cell];
    if (value > 0) {
      squares.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    } else {
      rings.moveTo(x + radius * 0.85, y);
      rings.arc(x, y, radius * 0.85, 0, 2 * Math.PI);
    }
  }
  Object.assign(context, { fillStyle: colours.positive, strokeStyle: colours.negative, lineWidth: cell / 5 });
  context.fill(squares);
  context.stroke(rings);
}

/** @type {(context: Context, width: number, side: number, index: number) => void} */
export function paintCursor(context, width, side, index) {
  const cell = width / side;
  const half = Math.max(cell / 2, width / 50);
  const [x, y] = [((index % side) + 0.5) * cell, (Math.floor(index / side) + 0.5) * cell];
  Object.assign(context, { strokeStyle: colours.positive, lineWidth: 2 * devicePixelRatio });
  context.strokeRect(x - half, y - half, 2 * half, 2 * half);
}

/**
 * A change to a row of V as a strip: gains rise from the middle and losses hang from it.
 * @type {(changes: Int32Array) => import("./surface.js").Painter}
 */
export const rowPainter = (changes) => (context, width, height) => {
  const largest = changes.reduce((most, change) => Math.max(most, Math.abs(change)), 1);
  context.fillStyle = colours.rule;
  context.fillRect(0, height / 2, width, 1);
  for (const [unit, change] of changes.entries()) {
    if (!change) continue;
    context.fillStyle = change > 0 ? colours.positive : colours.negative;
    context.fillRect(
      Math.floor((unit / changes.length) * width),
      height / 2,
      1,
      (-change / largest) * height * 0.4,
    );
  }
};

/** @type {(model: import("../perceptron/forward.js").Model, unit: number) => number[][]} */
export const wiresOf = ({ layer }, unit) =>
  layer.indices[unit].map((pixel, i) => [pixel, layer.signs[unit][i]]);

/** @type {(canvas: Element, event: MouseEvent, side: number) => number} */
export function cellAt(canvas, event, side) {
  const [column, row] = placeOn(canvas, event).map((share) => clamp(Math.floor(share * side), 0, side - 1));
  return row * side + column;
}

/** @type {(cell: number, key: string, side: number) => number} */
export function stepped(cell, key, side) {
  const [dx, dy] = ARROWS[key] ?? [0, 0];
  return clamp(Math.floor(cell / side) + dy, 0, side - 1) * side + clamp((cell % side) + dx, 0, side - 1);
}

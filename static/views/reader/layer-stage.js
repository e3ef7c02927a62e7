// The association layer, whose units can be pointed at.

import { SIDE } from "../../perceptron/retina.js";
import { ARROWS, byId, say } from "../dom.js";
import { cellAt, paintCursor, stepped } from "../grids.js";
import { colours, Surface } from "../surface.js";

/** @param {import("./reader.js").Reader} reader */
export function layerStage(reader) {
  const canvas = byId("layer", HTMLCanvasElement);
  const surface = new Surface(canvas);
  const panel = byId("unit", HTMLDetailsElement);
  let grid = arrange([]);
  /** @param {number} cell */
  const choose = (cell) => reader.update({ unit: grid.unitAt[cell] ?? reader.state.unit });

  canvas.addEventListener("pointermove", (event) => choose(cellAt(canvas, event, grid.side)));
  canvas.addEventListener("click", (event) => {
    panel.open = true;
    choose(cellAt(canvas, event, grid.side));
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch" && !panel.open) reader.update({ unit: null });
  });
  canvas.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    panel.open = true;
    choose(stepped(grid.cellOf[reader.state.unit ?? grid.unitAt[0]], event.key, grid.side));
    byId("announcement").textContent = byId("firing").textContent;
  });

  reader.onReading(({ answer: { active }, model: { layer }, retina, unit }) => {
    const { indices, signs, threshold } = layer;
    if (grid.indices !== indices) grid = arrange(indices);
    if (unit === null) say("firing", "firing", { active: active.length, units: layer.size });
    else {
      const sum = indices[unit].reduce((total, pixel, wire) => total + retina[pixel] * signs[unit][wire], 0);
      say("firing", "firing-unit", { unit: String(unit), sum, threshold });
    }
    const { side, cellOf } = grid;
    surface.paint((context, width) => {
      const step = width / side;
      const size = Math.max(Math.round(step * 0.9), 1);
      context.fillStyle = colours.ink;
      for (const fired of active) {
        const cell = cellOf[fired];
        context.fillRect(
          Math.round((cell % side) * step),
          Math.round(Math.floor(cell / side) * step),
          size,
          size,
        );
      }
      if (unit !== null) paintCursor(context, width, side, cellOf[unit]);
    });
  });
}

/**
 * Seat the units in a square by where their wires lie, so that local units light up in the digit's shape.
 * @param {number[][]} indices
 */
function arrange(indices) {
  const side = Math.ceil(Math.sqrt(indices.length));
  const down = indices.map((pixels) => pixels.reduce((sum, pixel) => sum + Math.floor(pixel / SIDE), 0));
  const across = indices.map((pixels) => pixels.reduce((sum, pixel) => sum + (pixel % SIDE), 0));
  const unitAt = Int32Array.from(indices.keys()).sort((a, b) => down[a] - down[b]);
  for (let row = 0; row < side; row++)
    unitAt.subarray(row * side, (row + 1) * side).sort((a, b) => across[a] - across[b]);
  const cellOf = new Int32Array(indices.length);
  for (const [cell, unit] of unitAt.entries()) cellOf[unit] = cell;
  return { indices, side, unitAt, cellOf };
}

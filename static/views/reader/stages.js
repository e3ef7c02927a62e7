// The retina and the association layer, both of which can be pointed at.

import { SIDE } from "../../perceptron/retina.js";
import { ARROWS, byId, clamp, placeOn, say } from "../dom.js";
import { paintCursor, paintRetina, paintSigns } from "../grids.js";
import { colours, Surface } from "../surface.js";

/** @typedef {import("./reader.js").Reader} Reader */

/** @param {Reader} reader */
export function retinaStage(reader) {
  const canvas = byId("retina", HTMLCanvasElement);
  const surface = new Surface(canvas);
  let cursor = (SIDE * (SIDE + 1)) / 2;

  const flip = () => {
    const given = reader.reading?.retina.map((lit, pixel) => (pixel === cursor ? 1 - lit : lit));
    if (given) reader.update({ given });
  };
  canvas.addEventListener("click", (event) => {
    cursor = cellAt(canvas, event, SIDE);
    flip();
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.key === " " || event.key === "Enter") flip();
    else if (ARROWS[event.key]) {
      cursor = stepped(cursor, event.key, SIDE);
      const place = { row: Math.floor(cursor / SIDE) + 1, column: (cursor % SIDE) + 1 };
      say("announcement", reader.reading?.retina[cursor] ? "pixel-on" : "pixel-off", place);
      surface.paint();
    } else return;
    event.preventDefault();
  });
  for (const type of ["focus", "blur"]) canvas.addEventListener(type, () => surface.paint());

  reader.onFrame(({ retina, model, unit }) =>
    surface.paint((context, width) => {
      paintRetina(context, width, retina, unit === null ? colours.ink : colours.rule);
      if (unit !== null) paintSigns(context, width, wiresOf(model, unit));
      if (canvas.matches(":focus-visible")) paintCursor(context, width, SIDE, cursor);
    }),
  );
}

/** @param {Reader} reader */
export function layerStage(reader) {
  const canvas = byId("layer", HTMLCanvasElement);
  const surface = new Surface(canvas);
  const units = () => reader.state.model?.layer.size ?? 1;
  const side = () => Math.ceil(Math.sqrt(units()));
  /** @param {number} unit */
  const choose = (unit) => reader.update({ unit: Math.min(unit, units() - 1) });

  for (const type of /** @type {const} */ (["pointermove", "click"])) {
    canvas.addEventListener(type, (event) => choose(cellAt(canvas, event, side())));
  }
  const panel = byId("unit", HTMLDetailsElement);
  canvas.addEventListener("click", () => {
    panel.open = true;
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch" && !panel.open) reader.update({ unit: null });
  });
  canvas.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    panel.open = true;
    choose(stepped(reader.state.unit ?? 0, event.key, side()));
    byId("announcement").textContent = byId("firing").textContent;
  });

  reader.onFrame(({ answer: { active }, model: { layer }, retina, unit }) => {
    if (unit === null) say("firing", "firing", { active: active.length, units: layer.size });
    else {
      const sum = layer.indices[unit].reduce(
        (total, p, wire) => total + retina[p] * layer.signs[unit][wire],
        0,
      );
      say("firing", "firing-unit", { unit: String(unit), sum, threshold: layer.threshold });
    }
    const columns = side();
    surface.paint((context, width) => {
      const cell = width / columns;
      const size = Math.max(Math.round(cell * 0.85), 1);
      context.fillStyle = colours.ink;
      for (const fired of active) {
        context.fillRect(
          Math.round((fired % columns) * cell),
          Math.round(Math.floor(fired / columns) * cell),
          size,
          size,
        );
      }
      if (unit !== null) paintCursor(context, width, columns, unit);
    });
  });
}

/** @type {(model: import("../../perceptron/forward.js").Model, unit: number) => number[][]} */
export const wiresOf = ({ layer }, unit) =>
  layer.indices[unit].map((pixel, i) => [pixel, layer.signs[unit][i]]);

/** @type {(canvas: Element, event: MouseEvent, side: number) => number} */
function cellAt(canvas, event, side) {
  const [column, row] = placeOn(canvas, event).map((share) => clamp(Math.floor(share * side), 0, side - 1));
  return row * side + column;
}

/** @type {(cell: number, key: string, side: number) => number} */
function stepped(cell, key, side) {
  const [dx, dy] = ARROWS[key] ?? [0, 0];
  return clamp(Math.floor(cell / side) + dy, 0, side - 1) * side + clamp((cell % side) + dx, 0, side - 1);
}

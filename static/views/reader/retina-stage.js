// The retina, whose pixels can be flipped.

import { SIDE } from "../../perceptron/retina.js";
import { ARROWS, byId, say } from "../dom.js";
import { cellAt, paintCursor, paintRetina, paintSigns, stepped, wiresOf } from "../grids.js";
import { colours, Surface } from "../surface.js";

/** @param {import("./reader.js").Reader} reader */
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

  reader.onReading(({ retina, model, unit }) =>
    surface.paint((context, width) => {
      paintRetina(context, width, retina, unit === null ? colours.ink : colours.rule);
      if (unit !== null) paintSigns(context, width, wiresOf(model, unit));
      if (canvas.matches(":focus-visible")) paintCursor(context, width, SIDE, cursor);
    }),
  );
}

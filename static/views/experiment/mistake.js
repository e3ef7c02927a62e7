// The latest mistake, and the two rows of V that it changed.

import { byId, say } from "../dom.js";
import { paintRetina, rowPainter } from "../grids.js";
import { Surface } from "../surface.js";

const [digit, gains, losses] = ["mistake-digit", "gains", "losses"].map(
  (id) => new Surface(byId(id, HTMLCanvasElement)),
);

/** @type {(mistake: import("./worker.js").Report["mistake"], units: number) => void} */
export function showMistake(mistake, units) {
  byId("mistake").hidden = !mistake;
  if (!mistake) return;
  const { index, truth, answer, retina, active } = mistake;
  say("mistake-note", "mistake", { number: index + 1, truth, answer });
  say("gains-note", "gains", { truth, active: active.length });
  say("losses-note", "losses", { answer });
  digit.paint((context, width) => paintRetina(context, width, retina));
  const fired = new Int32Array(units);
  for (const unit of active) fired[unit] = 1;
  gains.paint(rowPainter(fired));
  losses.paint(rowPainter(fired.map((one) => -one)));
}

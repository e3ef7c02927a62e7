// One association unit: its wires, its sum against θ, and its weights.

import { showBars } from "../bars.js";
import { byId, clamp, say } from "../dom.js";
import { paintRetina, paintSigns, wiresOf } from "../grids.js";
import { colours, Surface } from "../surface.js";

/** @param {import("./reader.js").Reader} reader */
export function unitPanel(reader) {
  const panel = byId("unit", HTMLDetailsElement);
  const number = byId("unit-number", HTMLInputElement);
  const surface = new Surface(byId("wires", HTMLCanvasElement));
  const typed = () =>
    clamp(Math.floor(number.valueAsNumber) || 0, 0, (reader.state.model?.layer.size ?? 1) - 1);

  panel.addEventListener("toggle", () => reader.update(panel.open ? {} : { unit: null }));
  number.addEventListener("input", () => reader.update({ unit: typed() }));

  reader.onPenUp(({ model, retina, unit: chosen }) => {
    if (!panel.open) return;
    const unit = chosen ?? typed();
    if (typed() !== unit) number.value = String(unit);
    number.max = String(model.layer.size - 1);
    const wires = wiresOf(model, unit);
    const [plus, minus] = [1, -1].map(
      (side) => wires.filter(([p, sign]) => retina[p] && sign === side).length,
    );
    const [sum, threshold] = [plus - minus, model.layer.threshold];
    say("unit-sum", sum >= threshold ? "unit-fires" : "unit-rests", { plus, minus, sum, threshold });
    const weights = model.V.map((row) => row[unit]);
    showBars(byId("unit-weights"), model.classes, weights);
    surface.paint((context, width) => {
      paintRetina(context, width, retina, colours.rule);
      paintSigns(context, width, wires);
    });
  });
}

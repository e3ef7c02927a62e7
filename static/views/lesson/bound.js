// Step 4: mistakes against Novikoff's bound, as the gap narrows.

import { Neuron } from "../../perceptron/neuron.js";
import { chartPainter } from "../chart.js";
import { byId, say } from "../dom.js";
import { Surface } from "../surface.js";
import { lesson, rounded, slider } from "./kit.js";
import { Plane } from "./plane.js";

export function boundFigure() {
  const plane = new Plane("bound-plane");
  const chart = new Surface(byId("bound-chart", HTMLCanvasElement));
  const widest = byId("widest", HTMLInputElement);
  /** @type {(import("./kit.js").PointSet & {gap: number, radius: number, margin: number, widest: number[]})[]} */
  const sets = lesson.gaps.toReversed();
  const runs = sets.map((set) => {
    const neuron = new Neuron(set.points, set.labels, "sign");
    while (neuron.update());
    return {
      ...set,
      w: neuron.w,
      mistakes: neuron.mistakes,
      bound: Math.floor((set.radius / set.margin) ** 2),
    };
  });
  const readGap = slider("gap", show, (position) => runs[position].gap);

  function show() {
    const gap = readGap();
    const run = runs.find((other) => other.gap === gap) ?? runs[0];
    plane.showPoints(run);
    plane.showBehind(
      plane.side(run.w, "side"),
      ...(widest.checked ? [plane.side(run.widest, "former")] : []),
    );
    const { radius, margin, mistakes, bound } = run;
    say("bound-status", "bound", { radius: rounded(radius), margin, mistakes, bound });
    const gaps = runs.map((other) => other.gap);
    const x = { log: true, ticks: [0.1, 0.2, 0.4, 0.8], low: gaps[0], high: gaps.at(-1) };
    chart.paint(
      chartPainter(x, { log: true, ticks: [1, 10, 100, 1000], high: runs[0].bound }, [
        { points: runs.map((other) => [other.gap, other.bound]), colour: "muted", dash: [4, 4] },
        { points: runs.map((other) => [other.gap, other.mistakes]), colour: "ink" },
        { points: [bound, mistakes].map((count) => [gap, count]), colour: "ink", width: 0, mark: "dot" },
      ]),
    );
  }
  widest.addEventListener("change", show);
  show();
}

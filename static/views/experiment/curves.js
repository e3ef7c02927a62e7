// Test accuracy against inputs seen: the stored means, the reference points, and the visitor's runs.

import { chartPainter } from "../chart.js";
import { byId, formatNumber, make, phrase } from "../dom.js";
import { Surface } from "../surface.js";

/** @type {{units: number, points: {inputs: number, mean: number}[], reference: number[][]}[]} */
const stored = JSON.parse(byId("stored-curves").textContent ?? "");
const surface = new Surface(byId("curves", HTMLCanvasElement));
const PASS = stored[0].points[stored[0].points.length - 1].inputs;

/** @type {number[][][]} */
const earlier = [];

/**
 * The stored runs' checkpoints, and then the end of each further pass.
 * @param {number} passes
 */
export const checkpointsFor = (passes) => [
  ...stored[0].points.map(({ inputs }) => inputs),
  ...Array.from({ length: passes - 1 }, (_, pass) => (pass + 2) * PASS),
];

/** @param {number[][]} current */
export function showCurves(current = []) {
  const high = Math.max(PASS, ...[current, ...earlier].flat().map(([inputs]) => inputs));
  const lowest = Math.min(30, ...[current, ...earlier].flat().map(([, accuracy]) => accuracy));
  const ticks = [0, 20, 40, 60, 80, 100].filter((tick) => tick >= lowest);
  surface.paint(
    chartPainter({ log: true, ticks: [100, 1000, 10000, high], high }, { ticks, low: lowest }, [
      ...stored.map(({ units, points }) => ({
        points: points.map(({ inputs, mean }) => [inputs, mean]),
        colour: "muted",
        width: 1,
        label: high === PASS ? formatNumber(units) : "",
      })),
      { points: stored.flatMap(({ reference }) => reference), colour: "ink", width: 0, mark: "diamond" },
      ...earlier.map((points) => ({ points, colour: "positive", dash: [4, 4] })),
      { points: current, colour: "positive", width: 3, mark: "dot" },
    ]),
  );
}

/** @type {(settings: import("../../perceptron/training-run.js").Settings, curve: number[][]) => void} */
export function keepRun(settings, curve) {
  const [inputs, accuracy] = curve.at(-1) ?? [];
  if (!inputs) return;
  earlier.push(curve);
  byId("earlier").append(
    make("li", {}, phrase("earlier", { ...settings, seed: String(settings.seed), inputs, accuracy })),
  );
}

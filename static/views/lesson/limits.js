// Step 5: what no line can separate, and the random layer that rescues it.

import { Neuron, thresholdLayer } from "../../perceptron/neuron.js";
import { byId, onClick, say } from "../dom.js";
import { lesson, player } from "./kit.js";
import { Plane } from "./plane.js";

const UNITS = 80;
const GIVE_UP_EPOCHS = 200;

export function limitsFigure() {
  const plane = new Plane("limits-plane");
  const [sets, layered] = [byId("limits-set", HTMLSelectElement), byId("limits-layer", HTMLInputElement)];
  let seed = 0;
  /** @type {(x: number[]) => number[]} */
  let features;
  /** @type {Neuron} */
  let neuron;

  const stop = player("limits-play", 120, () => {
    if (neuron.epoch >= GIVE_UP_EPOCHS) restart();
    // It starts slowly enough to follow, and then hurries.
    for (let updates = 1 + neuron.mistakes / 12; updates >= 1 && neuron.epoch < GIVE_UP_EPOCHS; updates--)
      neuron.update();
    show();
    return !neuron.converged && neuron.epoch < GIVE_UP_EPOCHS;
  });

  function show() {
    const { points, labels } = plane.set;
    const wrong = points.filter((x, i) => neuron.predict(features(x)) !== labels[i]);
    const side = layered.checked
      ? plane.region((x) => neuron.predict(features(x)))
      : plane.side(neuron.w, "side");
    plane.showBehind(side, ...(neuron.mistakes ? wrong : []).map((x) => plane.halo(x)));
    const { epoch, mistakes, converged } = neuron;
    const state = converged
      ? "converged"
      : epoch >= GIVE_UP_EPOCHS
        ? "gave-up"
        : mistakes
          ? "still-wrong"
          : "at-zero";
    say("limits-status", state, { epoch, mistakes, wrong: wrong.length });
  }

  function restart() {
    stop();
    plane.showPoints(lesson.sets[sets.value]);
    features = layered.checked ? thresholdLayer(UNITS, plane.set.range, seed) : (x) => x;
    neuron = new Neuron(plane.set.points.map(features), plane.set.labels, "sign");
    show();
  }

  say("limits-layer-label", "add-layer", { units: UNITS });
  for (const control of [sets, layered]) control.addEventListener("change", restart);
  onClick("limits-rewire", () => {
    seed++;
    layered.checked = true;
    restart();
  });
  restart();
}

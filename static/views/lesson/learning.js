// Step 3: the two rules, one update at a time.

import { Neuron } from "../../perceptron/neuron.js";
import { byId, onClick, say } from "../dom.js";
import { lesson, player, rounded } from "./kit.js";
import { Plane } from "./plane.js";

export function learningFigure() {
  const plane = new Plane("learning-plane");
  const [sets, rules, kinds] = ["learning-set", "learning-rule", "learning-kind"].map((id) =>
    byId(id, HTMLSelectElement),
  );
  /** @type {Neuron} */
  let neuron;
  const stop = player("learning-play", 350, step);

  /** @param {SVGElement[]} update */
  function show(...update) {
    plane.showPoints(plane.set);
    plane.showBehind(plane.side(neuron.w, "side"), ...update);
    const [w1, w2, bias] = neuron.w.map(rounded);
    say("learning-weights", "weights", { w1, w2, bias });
  }

  function step() {
    const update = neuron.update();
    const { epoch, mistakes } = neuron;
    if (!update) {
      show();
      say("learning-status", "converged", { epoch, mistakes });
      return false;
    }
    const x = neuron.points[update.index];
    show(plane.side(update.before, "former"), plane.halo(x));
    const values = { epoch, mistakes, x: rounded(x[0]), y: rounded(x[1]), rate: neuron.rate };
    say("learning-status", update.step > 0 ? "added" : "subtracted", values);
    return true;
  }

  function restart() {
    stop();
    neuron = new Neuron(
      plane.set.points,
      plane.set.labels,
      rules.value === "sign" ? "sign" : "error-correction",
    );
    show();
    say("learning-status", plane.set.points.length ? "untrained" : "no-points");
  }

  function load() {
    plane.set = structuredClone(lesson.sets[sets.value] ?? { points: [], labels: [], range: [-1, 1] });
    restart();
  }

  function edited() {
    neuron.reconsider();
    show();
    say("learning-status", "edited");
  }

  /** @param {number[]} point */
  function add(point) {
    plane.set.points.push(point);
    plane.set.labels.push(Number(kinds.value));
    edited();
  }

  plane.allowEditing(add, edited);
  onClick("learning-add", () => {
    const middle = (plane.set.range[0] + plane.set.range[1]) / 2;
    add([middle, middle]);
    [...plane.svg.querySelectorAll("path")].at(-1)?.focus();
  });
  onClick("learning-step", () => {
    stop();
    step();
  });
  onClick("learning-reset", restart);
  rules.addEventListener("change", restart);
  sets.addEventListener("change", load);
  load();
}

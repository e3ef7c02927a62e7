// Step 2: setting the weights by hand.

import { weightedSum } from "../../perceptron/neuron.js";
import { say } from "../dom.js";
import { lesson, slider } from "./kit.js";
import { Plane } from "./plane.js";

export function lineFigure() {
  const plane = new Plane("line-plane");
  plane.showPoints(lesson.sets.clusters);
  const sliders = ["w1", "w2", "bias"].map((id) => slider(id, show));

  function show() {
    const w = sliders.map((read) => read());
    const { points, labels } = plane.set;
    /** @param {number[]} x */
    const fires = (x) => weightedSum(w, x) >= 0;
    const wrong = points.filter((x, i) => Number(fires(x)) !== labels[i]);
    plane.showBehind(
      w[0] || w[1] ? plane.side(w, "side") : plane.region(fires),
      ...wrong.map((x) => plane.halo(x)),
    );
    say("line-status", wrong.length ? "some-wrong" : "none-wrong", {
      wrong: wrong.length,
      count: points.length,
    });
  }
  show();
}

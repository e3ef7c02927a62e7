// Step 1: a yes-or-no decision as a weighted sum.

import { weightedSum } from "../../perceptron/neuron.js";
import { byId, say, signed } from "../dom.js";
import { lesson } from "./kit.js";

export function bicycleFigure() {
  const { weights, bias } = lesson.bicycle;
  const names = [...byId("bicycle").querySelectorAll("input")].map((input) => input.name);
  const w = [...names.map((name) => weights[name]), bias];

  function show() {
    const x = names.map((name) => Number(byId(`day-${name}`, HTMLInputElement).checked));
    for (const [j, name] of names.entries()) {
      byId(`adds-${name}`).textContent = signed(w[j] * x[j]);
      const running = weightedSum([...w.slice(0, j + 1), bias], x.slice(0, j + 1));
      byId(`running-${name}`).textContent = signed(running);
    }
    const sum = weightedSum(w, x);
    say("ride", sum >= 0 ? "ride" : "walk", { sum });
  }
  byId("bicycle").addEventListener("change", show);
  show();
}

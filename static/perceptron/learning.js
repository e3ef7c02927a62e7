// Rosenblatt's error-correction rule.

import { argmax, respond } from "./forward.js";

/**
 * Show one input. If the answer is wrong, every unit that fired gains 1 for the truth and loses 1 for
 * the answer. Returns the answer as it was before.
 * @param {Int32Array[]} V changed in place
 * @param {Int32Array} active the units that fired
 * @param {number} truth
 */
export function learn(V, active, truth) {
  const answer = argmax(respond(V, active));
  if (answer !== truth) {
    for (let i = 0; i < active.length; i++) {
      V[truth][active[i]] += 1;
      V[answer][active[i]] -= 1;
    }
  }
  return answer;
}

/**
 * A model that has learned nothing yet: V = 0.
 * @param {string} name
 * @param {import("./association.js").AssociationLayer} layer
 * @param {number} side of the square retina
 * @returns {import("./forward.js").Model}
 */
export function untrainedModel(name, layer, side) {
  const classes = [..."0123456789"];
  const V = classes.map(() => new Int32Array(layer.size));
  const sure = { min_margin: 1, min_score: null };
  return { name, width: side, height: side, layer, V, classes, sure, training: {}, metrics: {} };
}

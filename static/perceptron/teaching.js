// A visitor's corrections, applied on top of a trained model.

import { learn } from "./learning.js";

/**
 * @typedef {import("./forward.js").Model} Model
 * @typedef {{retina: Uint8Array, truth: number}} Lesson
 */

// A shipped V is rounded to small numbers, beside which a step of 1 would wreck what it knows. So V is
// first multiplied until its typical weight is this large, which changes no answer.
const TYPICAL_WEIGHT = 256;
const MAX_ROUNDS = 2000;

/**
 * Apply the learning rule to the lessons, round after round, until all are read right.
 * @param {Model} base left as it is
 * @param {Lesson[]} lessons
 * @returns {{model: Model, scale: number}}
 */
export function teach(base, lessons) {
  if (!lessons.length) return { model: base, scale: 1 };
  const scale = scaleFor(base.V);
  const V = base.V.map((row) => row.map((weight) => weight * scale));
  const actives = lessons.map(({ retina }) => base.layer.fire(retina).slice());
  for (let round = 0, mistakes = 1; mistakes && round < MAX_ROUNDS; round++) {
    mistakes = lessons.filter(({ truth }, i) => learn(V, actives[i], truth) !== truth).length;
  }
  const { min_margin, min_score } = base.sure;
  const sure = { min_margin: min_margin * scale, min_score: min_score === null ? null : min_score * scale };
  const training = { taught_from: base.name, corrections: lessons.length, scale, base: base.training };
  return { model: { ...base, V, sure, training, metrics: {} }, scale };
}

/** @param {Int32Array[]} V */
function scaleFor(V) {
  const squares = V.reduce((total, row) => row.reduce((sum, weight) => sum + weight * weight, total), 0);
  const typical = Math.sqrt(squares / (V.length * V[0].length)) || TYPICAL_WEIGHT;
  return 2 ** Math.max(Math.floor(Math.log2(TYPICAL_WEIGHT / typical)), 0);
}

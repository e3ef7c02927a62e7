// Training from V = 0 on MNIST, in steps small enough to watch.

import { argmax, respond } from "./forward.js";
import { learn, untrainedModel } from "./learning.js";
import { PIXELS, SIDE } from "./retina.js";
import { randomLayer } from "./wiring.js";

/**
 * @typedef {{units: number, wires: number, threshold: number, passes: number, seed: number}} Settings
 * @typedef {import("./mnist.js").Digits} Digits
 */

export class TrainingRun {
  seen = 0;
  corrections = 0;
  /** @type {{index: number, truth: number, answer: number} | null} */
  lastMistake = null;

  /**
   * @param {Settings} settings
   * @param {Digits} digits
   */
  constructor(settings, digits) {
    this.digits = digits;
    this.total = settings.passes * digits.length;
    this.model = untrainedModel("experiment", randomLayer(settings), SIDE);
  }

  /** @param {number} until the count of inputs to reach, unless a mistake is to stop it first */
  advance(until, stopAtMistake = false) {
    const { digits, model } = this;
    const retina = new Uint8Array(PIXELS);
    while (this.seen < Math.min(until, this.total)) {
      const index = this.seen++ % digits.length;
      const truth = digits.label(index);
      const answer = learn(model.V, model.layer.fire(digits.retina(index, retina)), truth);
      if (answer === truth) continue;
      this.corrections++;
      this.lastMistake = { index, truth, answer };
      if (stopAtMistake) return;
    }
  }

  /** @param {Digits} digits to answer for, learning nothing */
  answers(digits) {
    const { layer, V } = this.model;
    const retina = new Uint8Array(PIXELS);
    return Array.from({ length: digits.length }, (_, i) =>
      argmax(respond(V, layer.fire(digits.retina(i, retina)))),
    );
  }
}

// What the drawing page is showing. Panels change it, and draw from it.

import { read } from "../../perceptron/forward.js";
import { PIXELS } from "../../perceptron/retina.js";
import { strokesInPlace, strokesToRetina } from "../../perceptron/strokes.js";
import { PAD_SIZE } from "../pad.js";

/**
 * @typedef {import("../../perceptron/forward.js").Model} Model
 *
 * @typedef {object} State
 * @property {import("../../perceptron/strokes.js").Strokes} strokes
 * @property {Uint8Array | null} given a retina from a sample, a picture or flipped pixels, in place of the strokes'
 * @property {number | null} label the truth, for a sample
 * @property {boolean} normalise
 * @property {boolean} finished false while the pen is down
 * @property {Model | null} base the model as it was loaded
 * @property {Model | null} model the same, with the visitor's corrections
 * @property {string | null} served its name on the site; null if it is from the visitor's file
 * @property {number | null} unit the one being inspected
 * @property {number | null} rival the class to compare with; null for the runner-up
 *
 * @typedef {State & {model: Model, retina: Uint8Array, answer: import("../../perceptron/forward.js").Answer}} Reading
 */

// Ink is painted on every frame. The reading is redrawn only this often, so that a slow phone keeps up.
const READING_MS = 45;

export class Reader {
  /** @type {State} */
  state = {
    strokes: [],
    given: null,
    label: null,
    normalise: true,
    finished: true,
    base: null,
    model: null,
    served: null,
    unit: null,
    rival: null,
  };
  /** @type {Reading | null} null until a model has loaded */
  reading = null;
  /** @type {((reading: Reading) => void)[]} */
  #views = [];
  #timer = 0;

  /** @param {Partial<State>} changes */
  update(changes = {}) {
    Object.assign(this.state, changes);
    if (this.state.finished) this.#render();
    else this.#timer ||= setTimeout(() => this.#render(), READING_MS);
  }

  /** @param {(reading: Reading) => void} view */
  onReading(view) {
    this.#views.push(view);
  }

  /**
   * For views that would cost the pen its frame rate: they wait until it lifts.
   * @param {(reading: Reading) => void} view
   */
  onPenUp(view) {
    this.onReading((reading) => reading.finished && view(reading));
  }

  /**
   * Call the view whenever the pen is up and the retina or the model is not what it last saw.
   * @param {(reading: Reading) => void} view
   */
  onSettled(view) {
    /** @type {Reading | null} */
    let last = null;
    this.onReading((reading) => {
      if (reading.finished && reading.answer !== last?.answer) view(reading);
      last = reading.finished ? reading : null;
    });
  }

  #render() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { model, given, strokes, normalise } = this.state;
    if (!model) return;
    const retina = given ?? (normalise ? strokesToRetina(strokes) : strokesInPlace(strokes, PAD_SIZE));
    const last = this.reading;
    let same = last?.model === model;
    for (let pixel = 0; same && pixel < PIXELS; pixel++) same = last?.retina[pixel] === retina[pixel];
    if (same && !this.state.finished && !last?.finished) return; // the pen moved within a pixel
    const reading = {
      ...this.state,
      model,
      retina,
      answer: same && last ? last.answer : read(model, retina),
    };
    this.reading = reading;
    for (const view of this.#views) view(reading);
  }
}

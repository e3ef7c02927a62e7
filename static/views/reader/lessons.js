// Corrections are stored as the drawings that were taught, not as weights, so they outlive any one model.

import { retinaToText, textToRetina } from "../../perceptron/retina.js";

// A later format takes a new key and copies these over, so no release overwrites what it cannot read.
const KEY = "rosenblatt.corrections.v1";

/** @typedef {{model: string, retina: string, label: string}} Correction */

export class Lessons {
  /** @type {Correction[] | null} held here when the browser will not store them */
  #unsaved = null;

  /** @param {() => void} onChangeElsewhere */
  constructor(onChangeElsewhere) {
    addEventListener("storage", (event) => (event.key ?? KEY) === KEY && onChangeElsewhere());
  }

  get saved() {
    return this.#unsaved === null;
  }

  /**
   * The lessons for a model. Where a drawing was taught twice, the later label stands.
   * @param {string} model
   * @param {string[]} classes
   */
  for(model, classes) {
    const own = this.#read().filter((entry) => entry.model === model && classes.includes(entry.label));
    const latest = new Map(own.map(({ retina, label }) => [retina, classes.indexOf(label)]));
    return [...latest].map(([text, truth]) => ({ retina: textToRetina(text), truth }));
  }

  /** @type {(model: string, retina: Uint8Array, label: string) => void} */
  add(model, retina, label) {
    this.#write([...this.#read(), { model, retina: retinaToText(retina), label }]);
  }

  /** @param {string} model */
  undo(model) {
    const entries = this.#read();
    const last = entries.findLast((entry) => entry.model === model);
    this.#write(entries.filter((entry) => entry !== last));
  }

  /** @param {string} model */
  reset(model) {
    this.#write(this.#read().filter((entry) => entry.model !== model));
  }

  /** @returns {Correction[]} read afresh each time, as another tab may have added some */
  #read() {
    try {
      const entries = this.#unsaved ?? JSON.parse(localStorage.getItem(KEY) ?? "[]");
      return entries.filter((/** @type {Correction} */ entry) => /^[01]{784}$/.test(entry?.retina));
    } catch {
      return []; // storage is blocked, as in some iframes
    }
  }

  /** @param {Correction[]} entries */
  #write(entries) {
    try {
      localStorage.setItem(KEY, JSON.stringify(entries));
      this.#unsaved = null;
    } catch {
      this.#unsaved = entries;
    }
  }
}

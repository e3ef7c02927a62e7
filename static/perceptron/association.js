// The association layer: a unit fires when the signs of its lit pixels sum to at least θ.

export class AssociationLayer {
  /**
   * @param {number[][]} indices N_A × N_C pixels
   * @param {number[][]} signs N_A × N_C, each 1 or -1
   * @param {number} threshold θ
   * @param {number} pixels
   */
  constructor(indices, signs, threshold, pixels) {
    this.indices = indices;
    this.signs = signs;
    this.threshold = threshold;
    this.size = indices.length;
    // Few pixels are lit, so the wires are filed by pixel and followed outward from those alone.
    /** @type {number[][]} list 2p has the units that pixel p excites; list 2p + 1, those that it inhibits */
    const lists = Array.from({ length: 2 * pixels }, () => []);
    for (const [unit, row] of indices.entries()) {
      for (let wire = 0; wire < row.length; wire++)
        lists[2 * row[wire] + +(signs[unit][wire] < 0)].push(unit);
    }
    this.units = new Int32Array(lists.flat());
    this.starts = new Int32Array(lists.length + 1);
    for (const [i, list] of lists.entries()) this.starts[i + 1] = this.starts[i] + list.length;
    // Each unit's sum less θ. In bytes, where it fits, so that one word shows the signs of four units.
    const reach = indices[0].length;
    const fours = Math.ceil(this.size / 4);
    this.excess = new (reach < 64 ? Int8Array : Int32Array)(4 * fours);
    this.excessWords = reach < 64 ? new Int32Array(this.excess.buffer) : null;
    this.excessInTheDark = -Math.min(Math.max(threshold, -reach), reach + 1);
    this.liveFours = Int32Array.from({ length: fours }, (_, four) => four);
    this.fired = new Int32Array(4 * fours);
  }

  /**
   * List the units that fire. The next call overwrites the list.
   * @param {Uint8Array} retina
   */
  fire(retina) {
    const { excess, units, starts } = this;
    excess.fill(this.excessInTheDark).fill(-1, this.size);
    for (let pixel = 0; pixel < retina.length; pixel++) {
      if (!retina[pixel]) continue;
      let wire = starts[2 * pixel];
      for (const end = starts[2 * pixel + 1]; wire < end; wire++) excess[units[wire]]++;
      for (const end = starts[2 * pixel + 2]; wire < end; wire++) excess[units[wire]]--;
    }
    return this.#notNegative();
  }

  /** Each entry is written and then kept or not, as a branch here would be guessed wrongly too often. */
  #notNegative() {
    const { excess, excessWords, liveFours, fired } = this;
    let live = excessWords ? 0 : liveFours.length;
    for (let four = 0; excessWords && four < excessWords.length; four++) {
      liveFours[live] = four;
      live += +((~excessWords[four] & 0x80808080) !== 0);
    }
    let count = 0;
    for (let i = 0; i < live; i++) {
      const first = 4 * liveFours[i];
      for (let unit = first; unit < first + 4; unit++) {
        fired[count] = unit;
        count += ~excess[unit] >>> 31;
      }
    }
    return fired.subarray(0, count);
  }
}

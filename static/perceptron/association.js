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
    /** @type {number[][]} */
    const wires = Array.from({ length: pixels }, () => []);
    for (let unit = 0; unit < this.size; unit++) {
      for (let wire = 0; wire < indices[unit].length; wire++) {
        wires[indices[unit][wire]].push(unit, signs[unit][wire]);
      }
    }
    this.wiresFrom = wires.map((pairs) => Int32Array.from(pairs));
    /** Each unit's sum for the last retina shown. */
    this.sums = new Int32Array(this.size);
    this.fired = new Int32Array(this.size);
  }

  /**
   * List the units that fire. The next call overwrites the list.
   * @param {Uint8Array} retina
   */
  fire(retina) {
    const { sums, fired, threshold, wiresFrom } = this;
    sums.fill(0);
    for (let pixel = 0; pixel < retina.length; pixel++) {
      if (!retina[pixel]) continue;
      const pairs = wiresFrom[pixel];
      for (let i = 0; i < pairs.length; i += 2) sums[pairs[i]] += pairs[i + 1];
    }
    let count = 0;
    for (let unit = 0; unit < sums.length; unit++) {
      fired[count] = unit;
      count += +(sums[unit] >= threshold); // no branch for the processor to guess wrongly
    }
    return fired.subarray(0, count);
  }
}

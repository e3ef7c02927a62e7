// Random wiring, draw for draw as training/wiring.py.

import { AssociationLayer } from "./association.js";
import { PIXELS } from "./retina.js";

/**
 * Tommy Ettinger's Mulberry32 generator, giving numbers from 0 up to 1.
 * @param {number} seed
 */
export function mulberry32(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let z = Math.imul(state ^ (state >>> 15), state | 1);
    z ^= z + Math.imul(z ^ (z >>> 7), z | 61);
    return ((z ^ (z >>> 14)) >>> 0) / 2 ** 32;
  };
}

/**
 * Rosenblatt's wiring: distinct pixels from anywhere, each with a random sign.
 * @param {{units: number, wires: number, threshold: number, seed: number}} settings
 */
export function randomLayer({ units, wires, threshold, seed }) {
  const random = mulberry32(seed);
  const indices = [];
  const signs = [];
  for (let unit = 0; unit < units; unit++) {
    indices.push(distinctBelow(PIXELS, wires, random));
    signs.push(Array.from({ length: wires }, () => (random() < 0.5 ? 1 : -1)));
  }
  return new AssociationLayer(indices, signs, threshold, PIXELS);
}

/**
 * Each draw picks among the numbers still free.
 * @param {number} limit
 * @param {number} count
 * @param {() => number} random
 */
function distinctBelow(limit, count, random) {
  /** @type {number[]} */
  const ascending = [];
  return Array.from({ length: count }, (_, wire) => {
    let number = Math.floor(random() * (limit - wire));
    let place = 0;
    for (; place < wire && number >= ascending[place]; place++) number++;
    ascending.splice(place, 0, number);
    return number;
  });
}

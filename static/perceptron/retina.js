// The retina: a 28×28 binary image, flattened row by row.

export const SIDE = 28;
export const PIXELS = SIDE * SIDE;
export const BOX = 20; // MNIST's digits were fitted to a box of this side

/**
 * Place a square patch on a retina, its centre of mass nearest to pixel (14, 14), cutting nothing off.
 * @param {Uint8Array} ink
 * @param {number} side
 */
export function centreByMass(ink, side) {
  const retina = new Uint8Array(PIXELS);
  const lit = [...ink.keys()].filter((pixel) => ink[pixel]);
  const rows = lit.map((pixel) => Math.floor(pixel / side));
  const columns = lit.map((pixel) => pixel % side);
  const shift = shiftToCentre(rows) * SIDE + shiftToCentre(columns);
  for (const [i, row] of rows.entries()) retina[row * SIDE + columns[i] + shift] = 1;
  return retina;
}

/** @param {number[]} places */
function shiftToCentre(places) {
  const total = places.reduce((sum, place) => sum + place, 0);
  const roundedMean = Math.floor((2 * total + places.length) / (2 * places.length));
  return Math.min(Math.max(SIDE / 2 - roundedMean, -Math.min(...places)), SIDE - 1 - Math.max(...places));
}

/** @param {Uint8Array} retina */
export const retinaToText = (retina) => retina.join("");

/** @param {string} text zeros and ones */
export const textToRetina = (text) => Uint8Array.from(text, Number);

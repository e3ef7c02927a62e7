// An exact account of why one class outscored another.

/**
 * Each unit that fired votes V[answer][unit] − V[other][unit], so the votes sum to the difference of the
 * two scores. The map shares each vote equally among the unit's wires that helped it to fire: the lit
 * excitatory ones and the dark inhibitory ones.
 * @param {import("./forward.js").Model} model
 * @param {Uint8Array} retina
 * @param {Int32Array} active
 * @param {number} answer
 * @param {number} other
 */
export function weighEvidence({ layer, V }, retina, active, answer, other) {
  const map = new Float64Array(retina.length);
  const tally = { votesFor: 0, unitsFor: 0, votesAgainst: 0, unitsAgainst: 0 };
  const votes = new Float64Array(active).map((unit) => V[answer][unit] - V[other][unit]);
  for (let i = 0; i < active.length; i++) {
    const vote = votes[i];
    if (!vote) continue;
    tally[vote > 0 ? "votesFor" : "votesAgainst"] += Math.abs(vote);
    tally[vote > 0 ? "unitsFor" : "unitsAgainst"]++;
    const signs = layer.signs[active[i]];
    const helpers = layer.indices[active[i]].filter((pixel, wire) => retina[pixel] === +(signs[wire] > 0));
    for (const pixel of helpers) map[pixel] += vote / helpers.length;
  }
  return {
    map,
    ...tally,
    strongestFor: strongest(active, votes, 1),
    strongestAgainst: strongest(active, votes, -1),
  };
}

/** @type {(active: Int32Array, votes: Float64Array, side: number) => {unit: number, vote: number}[]} */
function strongest(active, votes, side) {
  return Array.from(active, (unit, i) => ({ unit, vote: votes[i] }))
    .filter(({ vote }) => vote * side > 0)
    .sort((a, b) => (b.vote - a.vote) * side)
    .slice(0, 4);
}

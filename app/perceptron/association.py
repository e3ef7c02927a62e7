"""The association layer: a unit fires when the signs of its lit pixels sum to at least θ."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from app.perceptron.retina import Bits

Packed = NDArray[np.uint8]  # (rows, ⌈n / 8⌉): bit i of a row, lowest first, belongs to retina i


class AssociationLayer:
    """Fixed wires from the retina: `indices` and `signs` are (N_A, N_C).

    A unit's sum is at its highest, the number of its excitatory wires, when all of those are lit and all
    its inhibitory wires are dark. Each wire in the other state is a *miss* and costs exactly 1. So

        sum ≥ θ   ⇔   misses ≤ excitatory wires − θ,

    and misses can be counted with bitwise operations, on many retinas at once.
    """

    def __init__(self, indices: NDArray[np.integer], signs: NDArray[np.integer], threshold: int) -> None:
        self.indices, self.signs, self.threshold = indices, signs, threshold
        self._miss_rows = np.ascontiguousarray((2 * indices.astype(np.intp) + (signs < 0)).T)
        allowed = np.minimum((signs > 0).sum(axis=1) - threshold, signs.shape[1])
        self._miss_rows[0, allowed < 0] = -1  # a unit that cannot reach θ is allowed no miss, and has one
        allowed = allowed.clip(min=0)
        places = range(int(allowed.max()).bit_length())
        self._allowed_bits = [_fill_bytes(allowed >> place & 1 == 1) for place in places]

    def __len__(self) -> int:
        return len(self.indices)

    def fire(self, lit: Packed, units_at_once: int) -> Iterator[tuple[slice, Packed]]:
        """Turn packed retinas, (pixels, bytes), into A, (units, bytes), in pieces that fit the cache."""
        # Row 2p is where an excitatory wire from pixel p misses; row 2p + 1, an inhibitory one.
        misses = np.full((2 * len(lit) + 1, lit.shape[1]), 255, np.uint8)
        misses[:-1:2], misses[1::2] = ~lit, lit
        for first in range(0, len(self), units_at_once):
            units = slice(first, first + units_at_once)
            silent = np.zeros((len(self.indices[units]), lit.shape[1]), np.uint8)
            countdown = [np.full(silent.shape, bit[units]) for bit in self._allowed_bits]
            for wire in self._miss_rows[:, units]:
                borrow = misses.take(wire, axis=0)
                for bit in countdown:  # subtract the miss, in binary
                    bit ^= borrow
                    borrow &= bit
                silent |= borrow  # the countdown went below zero
            yield units, ~silent


def pack(retinas: Bits) -> Packed:
    """Turn (n, pixels) retinas into one row of n bits for each pixel."""
    lit = np.zeros((-(-len(retinas) // 8), retinas.shape[1]), np.uint8)
    for place in range(min(8, len(retinas))):  # np.packbits is far slower along the first axis
        every_eighth = retinas[place::8].view(np.uint8)
        lit[: len(every_eighth)] |= every_eighth * np.uint8(1 << place)
    return np.ascontiguousarray(lit.T)


def unpack(rows: Packed, count: int) -> NDArray[np.uint8]:
    """Turn packed rows into (rows, count) zeros and ones."""
    return np.unpackbits(rows.ravel(), bitorder="little").reshape(len(rows), -1)[:, :count]


def _fill_bytes(flags: Bits) -> Packed:
    return np.where(flags, 255, 0).astype(np.uint8)[:, None]

"""The forward pass: retina S → association layer A → response R = V·A → answer."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from app.perceptron.association import AssociationLayer, pack, unpack
from app.perceptron.retina import SIDE, Bits

Integers = NDArray[np.int64]

DIGITS = [str(digit) for digit in range(10)]

_RETINAS_AT_ONCE = 256
_CELLS_AT_ONCE = 2**18  # of A


@dataclass(frozen=True)
class SureLimits:
    """An answer is sure when its lead and its own score reach these. By default any lead will do."""

    min_margin: int = 1
    min_score: int | None = None

    def accept(self, margin: int | Integers, score: int | Integers) -> Any:
        """Whether one answer is sure, or which of an array of them are."""
        return (margin >= self.min_margin) & (self.min_score is None or score >= self.min_score)


class Answer(TypedDict):
    digit: int | None
    label: str | None
    runner_up: int | None
    scores: list[int]
    margin: int
    sure: bool
    active: int
    model: str
    retina: str


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    layer: AssociationLayer
    V: Integers  # (N_R, N_A)
    classes: list[str]
    sure: SureLimits = SureLimits()
    width: int = SIDE
    height: int = SIDE
    training: dict[str, Any] = field(default_factory=dict)
    metrics: dict[str, Any] = field(default_factory=dict)

    @property
    def reads_digits(self) -> bool:
        return self.classes == DIGITS

    def respond(self, retinas: Bits) -> tuple[Integers, Integers]:
        """For (n, pixels) retinas: the scores R = V·A, (n, N_R), and how many units fired, (n,)."""
        totals = np.zeros((len(retinas), len(self.V) + 1), self._weights.dtype)
        for first in range(0, len(retinas), _RETINAS_AT_ONCE):
            block, R = retinas[first : first + _RETINAS_AT_ONCE], totals[first : first + _RETINAS_AT_ONCE]
            for units, A in self.layer.fire(pack(block), _CELLS_AT_ONCE // len(block)):
                R += unpack(A, len(block)).astype(R.dtype).T @ self._weights[units]
        whole = totals.astype(np.int64)
        return whole[:, :-1], whole[:, -1]

    def read(self, retinas: Bits) -> list[Answer]:
        """Answer for each of (n, pixels) retinas."""
        scores, active = self.respond(retinas)
        text = (retinas.view(np.uint8) + ord("0")).tobytes().decode()
        size = retinas.shape[1]
        return [
            self._answer(row, count, text[index * size : (index + 1) * size])
            for index, (row, count) in enumerate(zip(scores.tolist(), active.tolist(), strict=True))
        ]

    def _answer(self, scores: list[int], active: int, retina: str) -> Answer:
        # The sort is stable, so a tie goes to the lowest class.
        best, runner_up, *_ = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
        margin = scores[best] - scores[runner_up]
        has_ink = "1" in retina
        return {
            "digit": best if has_ink else None,
            "label": self.classes[best] if has_ink else None,
            "runner_up": runner_up if has_ink else None,
            "scores": scores,
            "margin": margin,
            "sure": has_ink and self.sure.accept(margin, scores[best]),
            "active": active,
            "model": self.name,
            "retina": retina,
        }

    @cached_property
    def _weights(self) -> NDArray[np.floating]:
        """V, unit by unit, and a column of ones to count A, in the narrowest float that keeps sums exact.

        NumPy multiplies matrices quickly only in floating point.
        """
        weights = np.vstack((self.V, np.ones_like(self.V[0]))).T
        fits_float32 = np.abs(weights).sum(axis=0).max() <= 2**24
        return np.ascontiguousarray(weights, np.float32 if fits_float32 else np.float64)

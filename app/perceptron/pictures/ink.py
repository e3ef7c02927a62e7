"""Finding the digit on its sheet."""

import numpy as np
from PIL import Image

from app.perceptron.pictures.marks import digit_marks
from app.perceptron.pictures.paper import ink_levels
from app.perceptron.retina import Bits

_SURVEY_SIDE, _CLOSE_UP_SIDE, _SMALLEST_SIDE = 700, 400, 112
_FAINTEST_INK = 9  # of 255; fainter marks are the paper's grain or the JPEG's
_CLOSE_UP_MARGIN = 0.3
_SMALLEST_DIGIT = 0.02  # of the picture: a mark this small is a digit only if it is long and thin


def find_digit(image: Image.Image) -> Bits:
    """Return the digit's ink, cropped to fit it, at some convenient scale. It is empty if there is none."""
    view = _rescale(image, _SURVEY_SIDE)
    ink = _separate(view)
    if not ink.any():
        return ink
    scale = image.width / view.width
    top, left, bottom, right = _bounds(ink)
    size = max(bottom - top, right - left)
    is_speck = size < _SMALLEST_DIGIT * max(view.size) and (size * scale < 10 or ink.sum() > 0.55 * size**2)
    if is_speck:
        return np.zeros_like(ink)
    if size < max(view.size) / 3:  # look again, closely, where the light is more even and the line wider
        margin = size * _CLOSE_UP_MARGIN + 2
        box = np.array((left - margin, top - margin, right + margin, bottom + margin)) * scale
        corners = np.clip(box, 0, image.size * 2).astype(int).tolist()
        close_up = _separate(_rescale(image.crop(tuple(corners)), _CLOSE_UP_SIDE))
        ink = close_up if close_up.any() else ink
    top, left, bottom, right = _bounds(ink)
    return ink[top:bottom, left:right]


def _rescale(image: Image.Image, longest: int) -> Image.Image:
    side = max(image.size)
    if side >= _SMALLEST_SIDE:
        return image.reduce(-(-side // longest))
    factor = -(-_SMALLEST_SIDE // side)
    return image.resize((image.width * factor, image.height * factor), Image.Resampling.BILINEAR)


def _separate(image: Image.Image) -> Bits:
    """Find the boldest mark that rises out of the grain; the digit is what is nearly half as strong."""
    ink = ink_levels(image)
    low, ground = np.quantile(ink[::3, ::3], (0.1, 0.3)).tolist()
    floor = max(ground + max(8 * (ground - low), _FAINTEST_INK), _FAINTEST_INK)
    levels = ink[digit_marks(ink, floor)] - ground
    if not levels.size:
        return np.zeros(ink.shape, np.bool_)
    strength = float(np.average(levels, weights=levels**2))
    return digit_marks(ink, max(ground + 0.45 * strength, floor))


def _bounds(ink: Bits) -> tuple[int, int, int, int]:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    return int(rows[0]), int(columns[0]), int(rows[-1]) + 1, int(columns[-1]) + 1

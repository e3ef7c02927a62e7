"""Finding the digit on its sheet."""

import numpy as np
from PIL import Image

from app.perceptron.pictures.marks import digit_marks
from app.perceptron.pictures.paper import ink_levels
from app.perceptron.pictures.pen import line_width
from app.perceptron.retina import Bits

_SURVEY_SIDE, _CLOSE_UP_SIDE, _SMALLEST_SIDE = 700, 400, 112
_FAINTEST_INK = 14  # of 255; fainter marks are the paper's grain or the JPEG's
_CLOSE_UP_MARGIN = 0.3
_LARGEST_SPECK = 0.04  # of the picture: a mark this small is a digit only if it is long and thin
_FEWEST_PIXELS = 10


def find_digit(image: Image.Image) -> Bits:
    """Return the digit's ink, cropped to fit it, at some convenient scale. It is empty if there is none."""
    view = _rescale(image, _SURVEY_SIDE)
    ink = _separate(view)
    if not ink.any():
        return ink
    scale = image.width / view.width
    top, left, bottom, right = _bounds(ink)
    size = max(bottom - top, right - left)
    if size < max(view.size) / 3:  # look again, closely, where the light is more even and the line wider
        margin = size * _CLOSE_UP_MARGIN + 2
        box = np.array((left - margin, top - margin, right + margin, bottom + margin)) * scale + (0, 0, 1, 1)
        corners = np.clip(box, 0, image.size * 2).astype(int).tolist()
        close_up = _separate(_rescale(image.crop(tuple(corners)), _CLOSE_UP_SIDE))
        ink = close_up if close_up.any() else ink
    if size < _LARGEST_SPECK * max(view.size) and (size * scale < _FEWEST_PIXELS or not _is_a_line(ink)):
        return np.zeros_like(ink)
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
    ground = max(float(np.quantile(ink[::3, ::3], 0.3)), 0)
    grain = float(np.median(np.abs(ink - np.roll(ink, 2, axis=1))[::3, ::3]))
    floor = ground + max(6 * grain, _FAINTEST_INK)
    levels = ink[digit_marks(ink, floor)] - ground
    if not levels.size:
        return np.zeros(ink.shape, np.bool_)
    strength = float(np.average(levels, weights=levels**2))
    return digit_marks(ink, max(ground + 0.45 * strength, floor))


def _is_a_line(ink: Bits) -> bool:
    return bool(ink.sum() > 11 * line_width(ink) ** 2)


def _bounds(ink: Bits) -> tuple[int, int, int, int]:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    return int(rows[0]), int(columns[0]), int(rows[-1]) + 1, int(columns[-1]) + 1

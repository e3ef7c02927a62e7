"""Synthetic pictures of strokes, in the forms that people save."""

import io

import numpy as np
from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageFilter, ImageOps


def coverage(strokes, size=(280, 280), height=200, pen=16, centre=None):
    """White ink on black, with smooth edges."""
    lines = [np.array(stroke, float) for stroke in strokes]
    low, high = np.vstack(lines).min(axis=0), np.vstack(lines).max(axis=0)
    side = height + pen + 4
    patch = Image.new("L", (3 * side, 3 * side))
    draw = ImageDraw.Draw(patch)
    for line in lines:
        points = 3 * ((line - (low + high) / 2) * height / (high - low).max() + side / 2)
        draw.line(points.ravel().tolist(), 255, 3 * pen)
        for point in points:
            draw.circle(point.tolist(), 1.5 * pen - 0.5, 255)
    image = Image.new("L", size)
    x, y = centre or (size[0] // 2, size[1] // 2)
    image.paste(patch.reduce(3), (x - side // 2, y - side // 2))
    return image


def inked(mask, ink="black", paper="white", mode="RGB"):
    return Image.composite(Image.new(mode, mask.size, ink), Image.new(mode, mask.size, paper), mask)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def photo(strokes, size=(4000, 3000), *, share=0.25, table=False, shadow=False, chalk=False, seed=0):
    """A sheet under uneven light, with grain and specks."""
    rng = np.random.default_rng(seed)
    width, height = size
    digit = int(height * share)
    centre = (int(width * 0.56), int(height * 0.47))
    mask = coverage(strokes, size, digit, max(digit // 30, 2), centre) if strokes else Image.new("L", size)
    for x, y in rng.random((40, 2)) * size:
        ImageDraw.Draw(mask).circle((x, y), rng.uniform(0.0005, 0.002) * width, 200)
    sheet = inked(mask, *(((235, 235, 225), (50, 70, 60)) if chalk else ((40, 45, 90), (240, 235, 220))))
    if table:
        corners = np.array([(0.12, 0.03), (0.93, 0.09), (0.88, 1.1), (0.06, 0.94)]) * size
        ImageDraw.Draw(inside := Image.new("L", size)).polygon(corners.ravel().tolist(), 255)
        sheet = Image.composite(sheet, Image.new("RGB", size, (90, 60, 40)), inside)
    y, x = np.ogrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    light = (1 - 0.4 * x - 0.5 * (y - 0.4) ** 2).astype(np.float32)
    if shadow:
        light *= 1 - 0.4 / (1 + np.exp((x + 0.3 * y - 0.7) * 60))
    grain = 4 * rng.standard_normal((height, width, 1), np.float32)
    return Image.fromarray((np.asarray(sheet) * light[..., None] + grain).clip(0, 255).astype(np.uint8))


def _turned(strokes):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(inked(coverage(strokes, (240, 320))).rotate(90, expand=True), "JPEG", exif=exif)


def _transparent(strokes, level):
    image = Image.new("RGBA", (280, 280), (level, level, level, 0))
    image.putalpha(coverage(strokes))
    return image


def _cropped(strokes):
    mask = coverage(strokes)
    return saved(inked(mask.crop(mask.getbbox())))


def _squared(strokes):
    draw = ImageDraw.Draw(lines := Image.new("RGB", (1000, 750), "white"))
    for at in range(20, 1000, 70):
        draw.line((0, at, 1000, at + 12), (175, 200, 235), 2)
        draw.line((at, 0, at - 9, 750), (175, 200, 235), 2)
    return saved(ImageChops.multiply(photo(strokes, lines.size), lines), "JPEG")


def _deep(strokes):
    return saved(Image.fromarray(60_000 - 200 * np.asarray(coverage(strokes), np.uint16)))


FORMS = {
    "PNG": lambda s: saved(inked(coverage(s))),
    "JPEG": lambda s: saved(inked(coverage(s)), "JPEG", quality=40),
    "CMYK JPEG": lambda s: saved(inked(coverage(s)).convert("CMYK"), "JPEG"),
    "WebP": lambda s: saved(inked(coverage(s)), "WEBP"),
    "GIF": lambda s: saved(inked(coverage(s)), "GIF"),
    "1-bit BMP": lambda s: saved(inked(coverage(s)).convert("1", dither=Image.Dither.NONE), "BMP"),
    "light on dark": lambda s: saved(coverage(s)),
    "black on transparent": lambda s: saved(_transparent(s, 0)),
    "white on transparent": lambda s: saved(_transparent(s, 255)),
    "transparent palette": lambda s: saved(_transparent(s, 0).quantize(16)),
    "card with clear margins": lambda s: saved(
        ImageOps.expand(inked(coverage(s), mode="RGBA"), 40, (0,) * 4)
    ),
    "framed": lambda s: saved(ImageOps.expand(inked(coverage(s)), 3, "black")),
    "16-bit": _deep,
    "turned by EXIF": _turned,
    "hairline": lambda s: saved(inked(coverage(s, (600, 600), 450, 1))),
    "thick": lambda s: saved(inked(coverage(s, pen=38))),
    "faint": lambda s: saved(inked(coverage(s, pen=6), (222,) * 3, (250,) * 3), "JPEG"),
    "yellow on white": lambda s: saved(inked(coverage(s), "yellow")),
    "red on green": lambda s: saved(inked(coverage(s), (255, 0, 0), (0, 130, 0))),
    "blurred": lambda s: saved(inked(coverage(s, pen=10)).filter(ImageFilter.GaussianBlur(4)), "JPEG"),
    "tightly cropped": _cropped,
    "thumbnail": lambda s: saved(inked(coverage(s, (32, 32), 26, 2))),
    "small on a large sheet": lambda s: saved(inked(coverage(s, (2480, 1754), 60, 3, (300, 1400)), mode="L")),
    "photo": lambda s: saved(photo(s, (1000, 750)), "JPEG"),
    "photo, small digit": lambda s: saved(photo(s, (1000, 750), share=0.09), "JPEG"),
    "photo, close up": lambda s: saved(photo(s, (1000, 750), share=0.8), "JPEG"),
    "photo with a shadow": lambda s: saved(photo(s, (1000, 750), shadow=True), "JPEG"),
    "photo on a table": lambda s: saved(photo(s, (1000, 750), table=True), "JPEG"),
    "photo of squared paper": _squared,
    "photo of chalk": lambda s: saved(photo(s, (1000, 750), chalk=True), "JPEG"),
}

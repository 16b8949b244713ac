"""Reads the text in a picture, if the `ocr` extra is installed."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from io import BytesIO
from statistics import median
from typing import Any

from PIL import Image, ImageOps, ImageSequence

from ..errors import MAX_PIXELS, MAX_SCANNED_PAGES, Unreadable
from ..parts import Content
from ..stopping import checkpoint
from ..typography import tidy
from .lines import Line, Piece, PrintedPage
from .paragraphs import reflow

HOW_TO_INSTALL = "install OCR with: pip install 'graphresearcher[ocr]'"
LONGEST_SIDE = 1800
"""The pixels along a page at which it is read."""

_PAGE_POINTS = 842


def is_installed() -> bool:
    """Say whether pictures can be read."""
    return find_spec("rapidocr") is not None


def read_image(data: bytes) -> Content:
    """Read a photograph or scan. Each page of a TIFF file is a page."""
    if not is_installed():
        raise Unreadable(f"it is a picture: to read it, {HOW_TO_INSTALL}")
    with Image.open(BytesIO(data)) as image:
        count: int = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        if image.width * image.height > MAX_PIXELS or count > MAX_SCANNED_PAGES:
            raise Unreadable(
                f"it is over the limit of {MAX_PIXELS // 10**6} megapixels or "
                f"{MAX_SCANNED_PAGES} pages: split it or scale it down"
            )
        frames = ImageSequence.Iterator(image) if count > 1 else [image]
        pages = [recognise(ImageOps.exif_transpose(frame)) for frame in frames]
    return Content(reflow(pages, paged=count > 1))


def recognise(image: Image.Image) -> PrintedPage:
    """Return the lines in the picture of a page."""
    checkpoint()
    white = Image.new("RGBA", image.size, "white")
    image = Image.alpha_composite(white, image.convert("RGBA")).convert("RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    found = _engine()(image)
    scale = _PAGE_POINTS / max(image.size)
    lines: list[Line] = []
    for corners, text in zip(found.boxes, found.txts, strict=True) if found.txts else ():
        xs, ys = ([float(corner[axis]) * scale for corner in corners] for axis in (0, 1))
        # The mean of both ends, for a scan is seldom quite straight.
        top, bottom = (ys[0] + ys[1]) / 2, (ys[2] + ys[3]) / 2
        if words := tidy(text):
            piece = Piece(words, min(xs), max(xs))
            lines.append(
                Line(pieces=(piece,), bottom=_PAGE_POINTS - bottom, size=bottom - top or 1)
            )
    return PrintedPage(_evened(lines), ocr=True)


def _evened(lines: list[Line]) -> list[Line]:
    """Give the usual size to lines near it: a box is as tall as the letters that it holds."""
    usual = median(line.size for line in lines) if lines else 1
    return [replace(one, size=usual) if 0.7 < one.size / usual < 1.3 else one for one in lines]


@cache
def _engine() -> Any:
    # Its models come with the package, so nothing is downloaded.
    return import_module("rapidocr").RapidOCR(params={"Global.log_level": "critical"})

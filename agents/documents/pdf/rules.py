"""The straight lines that are drawn on a PDF page."""

from collections.abc import Iterable, Iterator
from ctypes import c_float, c_int
from typing import Any

import pypdfium2.raw  # pyright: ignore[reportMissingTypeStubs]

from .lines import Rule

_raw: Any = pypdfium2.raw
_THIN = 2.5
_TOUCHING = 4
_MOST_SEGMENTS = 500  # A path with more is a drawing.

Box = tuple[float, float, float, float]


def rules_of(page: Any) -> tuple[list[Rule], list[Rule]]:
    """Return a page's horizontal lines, and its vertical ones with the axes swapped."""
    across: list[Rule] = []
    down: list[Rule] = []
    for left, low, right, high in _boxes(page):
        if high - low < _THIN and right - left > 1:
            across.append(Rule(left, right, round(low + high) / 2))
        elif right - left < _THIN <= high - low:
            down.append(Rule(low, high, round(left + right) / 2))
    return _joined(across), _joined(down)


def _boxes(page: Any) -> Iterator[Box]:
    """Yield the box of each path and, of an outline such as a rectangle, that of each side."""
    sides, fill, stroke = [c_float() for _ in range(4)], c_int(), c_int()
    for index in range(_raw.FPDFPage_CountObjects(page.raw)):
        drawn = _raw.FPDFPage_GetObject(page.raw, index)
        if _raw.FPDFPageObj_GetType(drawn) == _raw.FPDF_PAGEOBJ_PATH:
            _raw.FPDFPageObj_GetBounds(drawn, *sides)
            left, low, right, high = (side.value for side in sides)
            _raw.FPDFPath_GetDrawMode(drawn, fill, stroke)
            if stroke.value and max(right - left, high - low) >= _THIN:
                yield from _segments(drawn)
            else:
                yield left, low, right, high


def _segments(path: Any) -> Iterator[Box]:
    count, m = _raw.FPDFPath_CountSegments(path), _raw.FS_MATRIX()
    _raw.FPDFPageObj_GetMatrix(path, m)
    x, y, last = c_float(), c_float(), (0.0, 0.0)
    for index in range(count if count <= _MOST_SEGMENTS else 0):
        segment = _raw.FPDFPath_GetPathSegment(path, index)
        _raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = (m.a * x.value + m.c * y.value + m.e, m.b * x.value + m.d * y.value + m.f)
        if _raw.FPDFPathSegment_GetType(segment) == _raw.FPDF_SEGMENT_LINETO:
            (left, right), (low, high) = map(sorted, zip(last, point, strict=True))
            yield left, low, right, high
        last = point


def _joined(found: Iterable[Rule]) -> list[Rule]:
    rules: list[Rule] = []
    for rule in sorted(found, key=lambda rule: (rule.height, rule.left)):
        if rules and rules[-1].height == rule.height and rule.left < rules[-1].right + _TOUCHING:
            rules[-1] = rules[-1]._replace(right=max(rules[-1].right, rule.right))
        else:
            rules.append(rule)
    return rules

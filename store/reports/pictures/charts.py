"""Plain charts of figures in one unit. Their scales always include zero."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from textwrap import shorten
from xml.etree.ElementTree import Element

from ....ontology.values import PartialDate
from ..writers.elements import tag
from .shapes import ACCENT, canvas, dot, label, line
from .time_axis import TimeAxis

_ROW, _LABEL_LENGTH = 38, 52
_TOP, _PLOT = 22, 130
_ALL_LABELLED = 5  # A longer series labels only its ends and its extremes.


@dataclass(frozen=True)
class Point:
    """A figure, with the name of its row and the words in which its cell gives it."""

    name: str
    value: float
    text: str


def draw_chart(points: Sequence[Point]) -> Element | None:
    """Draw a line if the names are three or more dates, and else bars. One figure gives none."""
    if len(points) < 2 or not any(one.value for one in points):
        return None
    dates = {one.name for one in points if PartialDate.parse(one.name) == one.name}
    if len(dates) == len(points) > 2:
        return _line_chart(sorted(points, key=lambda one: one.name))
    return _bar_chart(points)


def _scale(points: Sequence[Point]) -> Callable[[float], float]:
    """Return the function that maps the values, and zero, to the range from 0 to 1."""
    values = [0, *(one.value for one in points)]
    low, high = min(values), max(values)
    return lambda value: (value - low) / (high - low)


def _bar_chart(points: Sequence[Point]) -> Element:
    scale = _scale(points)
    zero = 100 * scale(0)
    shapes: list[Element] = []
    for row, point in enumerate(points):
        name = shorten(point.name, max(_LABEL_LENGTH - len(point.text), 16), placeholder="…")
        value = tag("tspan", point.text, font_weight="bold")
        y = row * _ROW + 24
        shapes += [
            label(0, y - 11, f"{name}: ", value),
            line(zero, y, 100 * scale(point.value), y, ACCENT, 12),
            line(zero, y - 8, zero, y + 8),
        ]
    return canvas(len(points) * _ROW, shapes)


def _line_chart(points: Sequence[Point]) -> Element:
    axis, scale = TimeAxis(one.name for one in points), _scale(points)
    places = [(axis.middle(one.name), _TOP + _PLOT * (1 - scale(one.value))) for one in points]
    zero, bottom = _TOP + _PLOT * (1 - scale(0)), _TOP + _PLOT
    shapes = [
        *axis.shapes(bottom, [one.name for one in points]),
        line(0, zero, 100, zero),
        label(0, zero - 4, "0"),
    ]
    shapes += (line(*one, *other, ACCENT, 2) for one, other in pairwise(places))
    by_value = sorted(points, key=lambda one: one.value)
    notable = (points[0], points[-1], by_value[0], by_value[-1])
    for index, (point, (x, y)) in enumerate(zip(points, places, strict=True)):
        neighbours = points[max(index - 1, 0) : index + 2]
        in_a_dip = len(neighbours) == 3 and point.value == min(one.value for one in neighbours)
        shapes.append(dot(x, y))
        if len(points) <= _ALL_LABELLED or point in notable:
            shapes.append(label(x, y + 18 if in_a_dip and y + 22 < bottom else y - 9, point.text))
    return canvas(bottom + 26, shapes)

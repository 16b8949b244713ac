"""The shapes of a picture. `x` is a percentage of its width, and `y` is in pixels."""

from collections.abc import Iterable
from typing import Literal
from xml.etree.ElementTree import Element

from ..writers.elements import Content, tag

ACCENT, GREY = "#3f83c4", "#8a939e"  # Both can be seen on white and on black.
Anchor = Literal["start", "middle", "end"]


def canvas(height: float, shapes: Iterable[Element]) -> Element:
    """Return the picture of these shapes."""
    return tag("svg", *shapes, height=f"{height:.0f}", font_size="12", fill="currentColor")


def line(
    x1: float, y1: float, x2: float, y2: float, colour: str = GREY, width: float = 1
) -> Element:
    """Return a straight line."""
    ends = {"x1": f"{x1:.2f}%", "y1": f"{y1:.1f}", "x2": f"{x2:.2f}%", "y2": f"{y2:.1f}"}
    return tag("line", stroke=colour, stroke_width=str(width), **ends)


def dot(x: float, y: float) -> Element:
    """Return a data point."""
    return tag("circle", cx=f"{x:.2f}%", cy=f"{y:.1f}", r="3.5", fill=ACCENT)


def label(x: float, y: float, *text: Content, anchor: Anchor | None = None) -> Element:
    """Return text on the baseline `y`: centred on `x`, unless that is too near an edge."""
    anchor = anchor or ("start" if x < 8 else "end" if x > 92 else "middle")
    return tag("text", *text, x=f"{x:.2f}%", y=f"{y:.1f}", text_anchor=anchor)

"""Paints lines inside a frame, quickly enough for a pane to follow a key that is held down."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from rich.segment import Segment
from textual.cache import LRUCache
from textual.color import TRANSPARENT
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from .owner import app_of
from .text import text

_KEPT = 400  # Painted lines that are remembered.


@dataclass
class Row:
    """A line to paint.

    Attributes:
        style: What lies beneath it. Without one, the widget's own.
        margin: The one character before it, and that character's style.
        thumb: The scroll bar's thumb is beside it.
    """

    line: Content
    style: Style | None = None
    margin: tuple[str, str] = (" ", "")
    thumb: bool = False


class Canvas(Widget):
    """Remembers each line as it was painted. Textual would style and frame them all anew.

    Attributes:
        room: The size inside the frame at the last painting. `size` looks it up each time.
    """

    ALLOW_SELECT = False

    room = Size(0, 0)

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painted = LRUCache[object, Strip](_KEPT)
        self._painted_for: object = None
        self._strips: list[Strip] = []

    def rows(self) -> Sequence[Row]:
        """Return a row for each line of the room."""
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        """Leave the inside empty for Textual, which paints only the frame."""
        return Strip.blank(self.room.width, self.visual_style.rich_style)

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Have the rows asked for again."""
        self._strips = []
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Paint, unless it is only a neighbour that has changed."""
        if self._painted_for != (looks := (self.size, app_of(self).theme)):
            self._painted_for, self.room, self._strips = looks, looks[0], []
            self._painted.clear()
        if not self.room:
            return super().render_lines(crop)
        self._strips = self._strips or self._framed()
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]

    def _framed(self) -> list[Strip]:
        (width, height), gutter = self.room, self.gutter
        whole = width + gutter.width
        *above, sides = super().render_lines(Region(0, 0, whole, gutter.top + 1))
        below = super().render_lines(Region(0, gutter.top + height, whole, gutter.bottom))
        left, right = sides.crop(0, gutter.left), sides.crop(gutter.left + width, whole)
        inside = (Strip([*left, *self._paint(row), *right], whole) for row in self.rows())
        return [*above, *inside, *below]

    def _paint(self, row: Row) -> Strip:
        style = row.style or self.visual_style
        key = (row.line.plain, *row.line.spans, style, row.margin, row.thumb)
        if (strip := self._painted.get(key)) is None:
            line = (text(*row.margin) + row.line).truncate(self.room.width - 1, pad=True)
            line += text("▐", "$scrollbar") if row.thumb else " "
            parts = line.render(style, end="")
            strip = Strip(Segment(words, (style + over).rich_style) for words, over in parts)
            for each in self.get_line_filters():
                strip = strip.apply_filter(each, style.background or TRANSPARENT)
            self._painted[key] = strip
        return strip

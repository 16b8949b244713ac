"""A bordered widget that caches its painted lines, so that it keeps up with a held key."""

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

from .text import text
from .typed_app import app_of

_CACHE_SIZE = 200  # Painted lines.


@dataclass
class Row:
    """A line to paint.

    Attributes:
        style: The line's base style. The default is the widget's.
        margin: The character in the left margin, and its style.
        thumb: Whether the scroll bar's thumb is on this line.
    """

    line: Content
    style: Style | None = None
    margin: tuple[str, str] = (" ", "")
    thumb: bool = False


class Canvas(Widget):
    """Caches painted lines, which Textual would restyle on every refresh.

    Attributes:
        inner_size: The size inside the border at the last paint. `size` is slower to read.
    """

    ALLOW_SELECT = False

    inner_size = Size(0, 0)

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._painted = LRUCache[object, Strip](_CACHE_SIZE)
        self._borders = LRUCache[object, list[Strip]](_CACHE_SIZE // 10)
        self._painted_for: object = None
        self._strips: list[Strip] = []

    def rows(self) -> Sequence[Row]:
        """Return a row for each visible line."""
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        """Return a blank line, so that Textual paints only the border."""
        return Strip.blank(self.inner_size.width, self.visual_style.rich_style)

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Discard the painted frame, so that `rows` is called again."""
        self._strips = []
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the cached frame, painting it first if this widget has changed."""
        if self._painted_for != (styles := (self.size, app_of(self).theme)):
            self._painted_for, self.inner_size, self._strips = styles, styles[0], []
            self._painted.clear()
            self._borders.clear()
        if not self.inner_size:
            return super().render_lines(crop)
        self._strips = self._strips or self._framed()
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]

    def _framed(self) -> list[Strip]:
        height, gutter = self.inner_size.height, self.gutter
        whole, look = self.inner_size.width + gutter.width, (self.styles.border, self.has_focus)
        *above, sides = self._border(Region(0, 0, whole, gutter.top + 1), look, self.border_title)
        bottom = Region(0, gutter.top + height, whole, gutter.bottom)
        left, right = sides.crop(0, gutter.left), sides.crop(whole - gutter.right, whole)
        edges = (*left, self.visual_style)

        def line(row: Row) -> Strip:
            key = (row.line.plain, *row.line.spans, row.style, row.margin, row.thumb, edges)
            if (strip := self._painted.get(key)) is None:
                strip = self._painted[key] = Strip([*left, *self._paint(row), *right], whole)
            return strip

        return [*above, *map(line, self.rows()), *self._border(bottom, look, self.border_subtitle)]

    def _border(self, region: Region, *depends_on: object) -> list[Strip]:
        if (key := (region, *depends_on)) not in self._borders:
            self._borders[key] = super().render_lines(region)
        return self._borders[key]

    def _paint(self, row: Row) -> Strip:
        style = row.style or self.visual_style
        line = (text(*row.margin) + row.line).truncate(self.inner_size.width - 1, pad=True)
        line += text("▐", "$scrollbar") if row.thumb else " "
        parts = line.render(style, end="")
        strip = Strip(Segment(words, (style + over).rich_style) for words, over in parts)
        for each in self.get_line_filters():
            strip = strip.apply_filter(each, style.background or TRANSPARENT)
        return strip

"""A scrolling list that draws only its visible items, which can have any height."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from textual import events
from textual.content import Content

from .canvas import Canvas, Row
from .text import BLANK, MUTED, hint, wrap

T = TypeVar("T")
Place = tuple[int, int]
"""An item's index, and a line within it."""

_WHEEL = 3
_CACHE_SIZE = 500  # Drawn items.


class VirtualList(Canvas, Generic[T]):
    """Handles drawing and scrolling. A subclass implements `draw`.

    Attributes:
        empty: The text that is shown while there are no items.
        top: The first visible line.
    """

    def __init__(self, empty: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.items: Sequence[T] = ()
        self.empty = empty
        self.top: Place = (0, 0)
        self._drawn: dict[int, list[Content]] = {}
        self._drawn_for = 0
        self._view: Sequence[tuple[int | None, Content]] = ()
        self._thumb = range(0)
        self._scroll_pending = False

    def draw(self, item: T, width: int) -> list[Content]:
        """Return an item's lines."""
        raise NotImplementedError

    def decorate(self, index: int, row: Row) -> None:
        """Add temporary styling, such as the cursor, to one of an item's lines."""

    def scroll_to_target(self) -> None:
        """Set `top` so that the cursor or other target is visible, once the size is known."""

    def redraw(self, *, scroll: bool = False) -> None:
        """Discard the drawn items, and repaint."""
        self._drawn.clear()
        self.repaint(scroll=scroll)

    def repaint(self, *, scroll: bool = False) -> None:
        """Repaint from the cached items. With `scroll`, call `scroll_to_target` first."""
        self._scroll_pending |= scroll
        self.refresh()

    def lines(self, index: int) -> list[Content]:
        """Return an item's lines at the present width."""
        width = max(4, self.inner_size.width - 2)
        if width != self._drawn_for or len(self._drawn) > _CACHE_SIZE:
            self._drawn, self._drawn_for = {}, width
        if index not in self._drawn:
            self._drawn[index] = self.draw(self.items[index], width) or [BLANK]
        return self._drawn[index]

    def offset_place(self, place: Place, by: int) -> Place:
        """Return the place `by` lines further down, or up if negative, clamped to the list."""
        index, line = place[0], place[1] + by
        while line < 0 and index > 0:
            index -= 1
            line += len(self.lines(index))
        while line >= len(self.lines(index)) and index < len(self.items) - 1:
            line -= len(self.lines(index))
            index += 1
        return index, max(0, min(line, len(self.lines(index)) - 1))

    def reveal(self, first: Place, last: Place) -> None:
        """Scroll the least that makes these lines visible, or at least the first of them."""
        self.top = min(first, max(self.top, self.offset_place(last, 1 - self.inner_size.height)))

    def scroll_lines(self, by: int) -> None:
        """Scroll down, or up."""
        if self.items:
            self._clamp_scroll()
            self.top = self.offset_place(self.top, by)
            self.refresh()

    def item_at(self, event: events.MouseEvent) -> int | None:
        """Return the index of the item under the mouse."""
        offset = event.get_content_offset(self)
        return self._view[offset.y][0] if offset and offset.y < len(self._view) else None

    def in_view(self, index: int) -> bool:
        """Return whether any of an item was visible at the last paint."""
        return any(index == one for one, _ in self._view)

    def on_mouse_scroll_down(self) -> None:
        """Scroll down."""
        self.scroll_lines(_WHEEL)

    def on_mouse_scroll_up(self) -> None:
        """Scroll up."""
        self.scroll_lines(-_WHEEL)

    def rows(self) -> list[Row]:
        """Return the visible lines, decorated."""
        if self.items:
            self._clamp_scroll()
            self._fill()
        else:
            lines = wrap(hint(self.placeholder(), MUTED), self.inner_size.width - 2)
            self._view, self._thumb = [(None, line) for line in lines], range(0)
        rows = [Row(BLANK, thumb=y in self._thumb) for y in range(self.inner_size.height)]
        for row, (index, line) in zip(rows, self._view, strict=False):
            row.line = line
            if index is not None:
                self.decorate(index, row)
        return rows

    def placeholder(self) -> str:
        """Return the text that is shown while there are no items."""
        return self.empty

    def _clamp_scroll(self) -> None:
        if self._scroll_pending:
            self._scroll_pending = False
            self.scroll_to_target()
        height = self.inner_size.height
        last = self.offset_place(min(self.top, (len(self.items) - 1, 1 << 30)), height - 1)
        self.top = self.offset_place(last, 1 - height)

    def _fill(self) -> None:
        height, (index, skip) = self.inner_size.height, self.top
        view: list[tuple[int | None, Content]] = []
        start = index + skip / len(self.lines(index))
        end = start
        while len(view) < height and index < len(self.items):
            lines = self.lines(index)
            shown = lines[skip : skip + height - len(view)]
            view += [(index, line) for line in shown]
            end = index + (skip + len(shown)) / len(lines)
            index, skip = index + 1, 0
        self._view = view
        scale = height / len(self.items)
        first = min(height - 1, round(start * scale))
        whole = start == 0 and end == len(self.items)
        self._thumb = range(0) if whole else range(first, max(first + 1, round(end * scale)))

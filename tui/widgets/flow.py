"""A pane of items of any height. Only those in view are drawn, so their number costs nothing."""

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
_KEPT = 500  # Drawn items that are remembered.


class Flow(Canvas, Generic[T]):
    """Draws and scrolls. A subclass says how an item looks.

    Attributes:
        empty: What the pane says while it has no items.
        top: The first line in view.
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
        self._seeking = False

    def draw(self, item: T, width: int) -> list[Content]:
        """Return an item's lines."""
        raise NotImplementedError

    def dress(self, index: int, row: Row) -> None:
        """Add to an item's line what comes and goes, such as the cursor."""

    def seek(self) -> None:
        """Set `top` so that what matters is in view. It is called once the size is known."""

    def redraw(self, *, seek: bool = False) -> None:
        """Draw the items anew."""
        self._drawn.clear()
        self.repaint(seek=seek)

    def repaint(self, *, seek: bool = False) -> None:
        """Paint the lines again as they were drawn."""
        self._seeking |= seek
        self.refresh()

    def lines(self, index: int) -> list[Content]:
        """Return an item's lines at the present width."""
        width = max(4, self.room.width - 2)
        if width != self._drawn_for or len(self._drawn) > _KEPT:
            self._drawn, self._drawn_for = {}, width
        if index not in self._drawn:
            self._drawn[index] = self.draw(self.items[index], width) or [BLANK]
        return self._drawn[index]

    def shifted(self, place: Place, by: int) -> Place:
        """Return the place some lines further down or up, as far as there are lines."""
        index, line = place[0], place[1] + by
        while line < 0 and index > 0:
            index -= 1
            line += len(self.lines(index))
        while line >= len(self.lines(index)) and index < len(self.items) - 1:
            line -= len(self.lines(index))
            index += 1
        return index, max(0, min(line, len(self.lines(index)) - 1))

    def reveal(self, first: Place, last: Place) -> None:
        """Scroll as little as brings these lines into view, or the first of them."""
        self.top = min(first, max(self.top, self.shifted(last, 1 - self.room.height)))

    def scroll_lines(self, by: int) -> None:
        """Scroll down, or up."""
        if self.items:
            self._settle()
            self.top = self.shifted(self.top, by)
            self.refresh()

    def item_at(self, event: events.MouseEvent) -> int | None:
        """Return the index of the item under the mouse."""
        offset = event.get_content_offset(self)
        return self._view[offset.y][0] if offset and offset.y < len(self._view) else None

    def in_view(self, index: int) -> bool:
        """Say whether some of an item was painted last time."""
        return any(index == one for one, _ in self._view)

    def on_mouse_scroll_down(self) -> None:
        """Follow the wheel."""
        self.scroll_lines(_WHEEL)

    def on_mouse_scroll_up(self) -> None:
        """Follow the wheel."""
        self.scroll_lines(-_WHEEL)

    def rows(self) -> list[Row]:
        """Work out which lines are in view, and dress them."""
        if self.items:
            self._settle()
            self._fill()
        else:
            lines = wrap(hint(self.placeholder(), MUTED), self.room.width - 2)
            self._view, self._thumb = [(None, line) for line in lines], range(0)
        rows = [Row(BLANK, thumb=y in self._thumb) for y in range(self.room.height)]
        for row, (index, line) in zip(rows, self._view, strict=False):
            row.line = line
            if index is not None:
                self.dress(index, row)
        return rows

    def placeholder(self) -> str:
        """Return what is said in place of items."""
        return self.empty

    def _settle(self) -> None:
        if self._seeking:
            self._seeking = False
            self.seek()
        height = self.room.height
        last = self.shifted(min(self.top, (len(self.items) - 1, 1 << 30)), height - 1)
        self.top = self.shifted(last, 1 - height)

    def _fill(self) -> None:
        height, (index, skip) = self.room.height, self.top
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

"""A list whose cursor stays on its item when other items are added or removed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.widget import Widget

from .canvas import Row
from .pane import Pane
from .text import ACCENT, MUTED

T = TypeVar("T")


@dataclass
class _FromRows(Message):
    rows: Widget

    @property
    def control(self) -> Widget:
        return self.rows


class Moved(_FromRows):
    """The cursor is on another item, or its item has changed."""


class FilterChanged(_FromRows):
    """The filter has changed."""


class Chosen(_FromRows):
    """Enter was pressed on an item, or it was clicked twice."""


class Rows(Pane[T]):
    """A list. `more` says that further items can be loaded."""

    COMPONENT_CLASSES = {"rows--cursor"}
    BINDINGS = [Binding("enter", "choose", "Choose", show=False)]

    cursor = 0
    more = False
    _wanted: str | None = None

    def key_of(self, item: T) -> str:
        """Return a unique key that stays the same when the item changes."""
        raise NotImplementedError

    def aliases(self, item: T) -> Iterable[str]:
        """Return other keys that also select this item."""
        return ()

    @property
    def current(self) -> T | None:
        """The item under the cursor."""
        return self.items[self.cursor] if self.cursor < len(self.items) else None

    def copy_text(self) -> str:
        """Return the text of the item under the cursor."""
        return "" if self.current is None else self.text_of(self.current)

    def show(self, items: Sequence[T]) -> None:
        """Replace the items, keeping the cursor and the scroll position on the same ones."""
        before = self.current
        on_top = self.items[self.top[0]] if (0, 0) < self.top < (len(self.items), 0) else None
        seen = self.in_view(self.cursor)
        super().show(items)
        places = {key: n for n, item in enumerate(self.items) for key in self.aliases(item)}
        places |= {self.key_of(item): n for n, item in enumerate(self.items)}
        if on_top is not None:
            self.top = places.get(self.key_of(on_top), self.top[0]), self.top[1]
        if before is not None:
            self.cursor = places.get(self.key_of(before), self.cursor)
        if self._wanted in places:
            self.cursor, self._wanted, seen = places[self._wanted], None, True
        self.cursor = max(0, min(self.cursor, len(self.items) - 1))
        self._cursor_moved(before, scroll=seen)

    def update(self, items: Sequence[T]) -> None:
        """Show items that were read again. If none has changed, nothing is drawn again."""
        if items and items == self.items and not (self._wanted or self.filter_text):
            if self.border_subtitle != self.position():
                self.border_subtitle = self.position()
        else:
            self.show(items)

    def reset(self) -> None:
        """Clear the items and the cursor, before an unrelated list is shown."""
        self.items, self.cursor, self.top = (), 0, (0, 0)

    def select_key(self, key: str) -> None:
        """Put the cursor on an item, now or as soon as it is shown."""
        self._wanted = key
        self.set_filter("")

    def set_filter(self, words: str) -> None:
        """Set the filter, and notify the tab, which may load more matching items."""
        changed = words.strip() != self.filter_text
        super().set_filter(words)
        if changed:
            self.post_message(FilterChanged(self))

    def move_to(self, index: int) -> None:
        """Put the cursor on an item."""
        before, self._wanted = self.current, None
        self.cursor = max(0, min(index, len(self.items) - 1))
        self._cursor_moved(before, scroll=True)

    def position(self) -> str:
        """Return the cursor's position, such as "3/20"."""
        total = f"{len(self.items):,}{'+' if self.more else ''}"
        return f"{self.cursor + 1:,}/{total}" if self.items else ""

    def _cursor_moved(self, before: T | None, *, scroll: bool) -> None:
        self.border_subtitle = self.position()
        self.repaint(scroll=scroll)
        if self.current != before or before is None:
            self.post_message(Moved(self))
            self.refresh_bindings()

    def scroll_to_target(self) -> None:
        """Bring the cursor into view."""
        self.reveal((self.cursor, 0), (self.cursor, len(self.lines(self.cursor)) - 1))

    @property
    def bar(self) -> tuple[str, str]:
        """The margin that marks the cursor without colour."""
        return "▌", ACCENT if self.has_focus else MUTED

    def decorate(self, index: int, row: Row) -> None:
        """Mark the cursor's item."""
        super().decorate(index, row)
        if index == self.cursor and row.line:
            row.margin, row.style = self.bar, self.get_visual_style("rows--cursor")

    def action_step(self, by: int) -> None:
        """Move by an item."""
        self.move_to(self.cursor + by)

    def action_page(self, by: int) -> None:
        """Move by a page."""
        if self.items:
            super().action_page(by)
            self.move_to(
                self.offset_place((self.cursor, 0), by * max(1, self.inner_size.height - 2))[0]
            )

    def action_end(self, by: int) -> None:
        """Move to the first item or the last."""
        self.move_to(len(self.items) if by > 0 else 0)

    def action_choose(self) -> None:
        """Act on the item under the cursor."""
        if self.items:
            self.post_message(Chosen(self))

    def select_at(self, index: int, event: events.Click) -> None:
        """Put the cursor where the mouse is."""
        self.move_to(index)

    def on_click(self, event: events.Click) -> None:
        """Select with one click, and choose with two."""
        if (index := self.item_at(event)) is not None:
            self.select_at(index, event)
            if event.chain == 2:
                self.action_choose()

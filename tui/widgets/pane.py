"""A titled pane with the keys that every pane has."""

from collections.abc import Sequence
from typing import TypeVar

from textual.binding import Binding

from .canvas import Row
from .desktop import copy, open_address
from .filter import Filter
from .text import ACCENT, highlight, join, text
from .typed_app import app_of
from .virtual_list import VirtualList

T = TypeVar("T")


class Pane(VirtualList[T], can_focus=True):
    """Text that scrolls line by line, and can be filtered and copied.

    Attributes:
        filter_text: Only items that contain all of its words are shown.
    """

    KEYS_TITLE = "In every pane"
    BINDINGS = [
        Binding("j,down", "step(1)", "Down", show=False),
        Binding("k,up", "step(-1)", "Up", show=False),
        Binding("pagedown,ctrl+d", "page(1)", "A page down", show=False),
        Binding("pageup,ctrl+u", "page(-1)", "A page up", show=False),
        Binding("g,home", "end(-1)", "To the top", show=False),
        Binding("G,end", "end(1)", "To the bottom", show=False),
        Binding("slash", "filter", "filter", tooltip="Filter this pane"),
        Binding("escape", "unfilter", "clear filter", tooltip="Clear the filter"),
        Binding("o", "open", "open source", tooltip="Open the source in its own program"),
        Binding("y", "copy", "copy", tooltip="Copy what is selected"),
    ]

    def __init__(self, title: str = "", empty: str = "", *, id: str | None = None) -> None:
        super().__init__(empty, id=id)
        self.heading = title
        self.filter_text = ""
        self.all_items: Sequence[T] = ()
        self.set_title(title)

    def text_of(self, item: T) -> str:
        """Return the text of an item that the filter searches."""
        raise NotImplementedError

    def copy_text(self) -> str:
        """Return what `y` copies."""
        return "\n".join(map(self.text_of, self.items))

    def address(self) -> str | None:
        """Return what `o` opens."""
        return None

    def set_title(self, title: str) -> None:
        """Set the title."""
        self.heading = title
        self.border_title = join(self.filter_text and text(f"/{self.filter_text}", ACCENT), title)

    def show(self, items: Sequence[T]) -> None:
        """Replace the items."""
        self.all_items = items
        wanted = self.filter_text.casefold().split()
        if wanted:
            texts = ((item, self.text_of(item).casefold()) for item in items)
            items = [item for item, words in texts if all(word in words for word in wanted)]
        self.items = items
        self.redraw()

    def set_filter(self, words: str) -> None:
        """Set the filter."""
        self.filter_text = words.strip()
        self.top = (0, 0)
        self.set_title(self.heading)
        self.show(self.all_items)
        self.repaint(scroll=not self.filter_text)
        self.refresh_bindings()

    def decorate(self, index: int, row: Row) -> None:
        """Highlight the filter's words."""
        if self.filter_text:
            row.line = highlight(row.line, self.filter_text.split(), f"bold underline {ACCENT}")

    def placeholder(self) -> str:
        """Return the empty text, or a hint if the filter hides every item."""
        return "Nothing matches the filter. `esc` clears it." if self.filter_text else self.empty

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable only the actions that apply now."""
        if action == "open":
            return bool(self.address())
        return action != "unfilter" or bool(self.filter_text)

    def action_step(self, by: int) -> None:
        """Move by a line."""
        self.scroll_lines(by)

    def action_page(self, by: int) -> None:
        """Move by a page."""
        self.scroll_lines(by * max(1, self.inner_size.height - 2))

    def action_end(self, by: int) -> None:
        """Move to the top or the bottom."""
        self.top = (len(self.items), 0) if by > 0 else (0, 0)
        self.refresh()

    def action_filter(self) -> None:
        """Ask for the filter, and apply it as it is typed."""
        app_of(self).push_screen(Filter(self.filter_text, self.set_filter))

    def action_unfilter(self) -> None:
        """Show all items again."""
        self.set_filter("")

    def action_copy(self) -> None:
        """Copy to the clipboard."""
        copy(self, self.copy_text())

    def action_open(self) -> None:
        """Open the source outside the app."""
        open_address(self, self.address() or "")

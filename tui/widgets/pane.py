"""A titled pane with the keys that every pane has."""

from collections.abc import Sequence
from typing import TypeVar

from textual.binding import Binding

from ..desktop import copy, open_address
from ..screens.dialogs import Filter
from .canvas import Row
from .flow import Flow
from .owner import app_of
from .text import ACCENT, join, mark, text

T = TypeVar("T")


class Pane(Flow[T], can_focus=True):
    """Text that scrolls line by line, and can be filtered and copied.

    Attributes:
        words: The filter. Only items that hold all of these words are shown.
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
        self.words = ""
        self.everything: Sequence[T] = ()
        self.entitle(title)

    def text_of(self, item: T) -> str:
        """Return the words of an item that the filter looks at."""
        raise NotImplementedError

    def clipping(self) -> str:
        """Return what `y` copies."""
        return "\n".join(map(self.text_of, self.items))

    def address(self) -> str | None:
        """Return what `o` opens."""
        return None

    def entitle(self, title: str) -> None:
        """Set the title."""
        self.heading = title
        self.border_title = join(self.words and text(f"/{self.words}", ACCENT), title)

    def show(self, items: Sequence[T]) -> None:
        """Replace the items."""
        self.everything = items
        wanted = self.words.casefold().split()
        if wanted:
            texts = ((item, self.text_of(item).casefold()) for item in items)
            items = [item for item, words in texts if all(word in words for word in wanted)]
        self.items = items
        self.redraw()

    def narrow(self, words: str) -> None:
        """Set the filter."""
        self.words = words.strip()
        self.top = (0, 0)
        self.entitle(self.heading)
        self.show(self.everything)
        self.repaint(seek=not self.words)
        self.refresh_bindings()

    def dress(self, index: int, row: Row) -> None:
        """Set off the filter's words."""
        if self.words:
            row.line = mark(row.line, self.words.split(), f"bold underline {ACCENT}")

    def placeholder(self) -> str:
        """Say when it is the filter that leaves nothing."""
        return (
            "Nothing here holds those words. `esc` clears the filter." if self.words else self.empty
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer only the keys that would do something."""
        if action == "open":
            return bool(self.address())
        return action != "unfilter" or bool(self.words)

    def action_step(self, by: int) -> None:
        """Move by a line."""
        self.scroll_lines(by)

    def action_page(self, by: int) -> None:
        """Move by a page."""
        self.scroll_lines(by * max(1, self.room.height - 2))

    def action_end(self, by: int) -> None:
        """Move to the top or the bottom."""
        self.top = (len(self.items), 0) if by > 0 else (0, 0)
        self.refresh()

    def action_filter(self) -> None:
        """Ask for the filter, and apply it as it is typed."""
        app_of(self).push_screen(Filter(self.words, self.narrow))

    def action_unfilter(self) -> None:
        """Show all items again."""
        self.narrow("")

    def action_copy(self) -> None:
        """Copy to the clipboard."""
        copy(self, self.clipping())

    def action_open(self) -> None:
        """Open the source outside the app."""
        open_address(self, self.address() or "")

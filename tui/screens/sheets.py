"""What is looked at for a moment: quotes in their sources, the agents' log, and what changed."""

from collections.abc import Callable, Sequence

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from ...agents.events import Event
from ...store import GraphManager
from ...store.result import ChangeResult
from ...store.views.records import Quote
from ..widgets.activity import said
from ..widgets.card import GAP, Card, Entry, paragraph
from ..widgets.passage import Passage
from ..widgets.rows import Chosen, Rows
from ..widgets.signs import CHANGE
from ..widgets.text import BLANK, MUTED, WARN, text, wrap
from .dialogs import Sheet


class Reading(Sheet):
    """Quotes inside their sources."""

    def __init__(self, graph: GraphManager, quotes: Sequence[Quote]) -> None:
        super().__init__()
        self._passage, self._quotes = Passage(graph), quotes

    def content(self) -> ComposeResult:
        """Show the first quote."""
        yield self._passage

    def on_mount(self) -> None:
        """Fill the pane."""
        self._passage.show_quotes(self._quotes)


class Page(Sheet):
    """Entries that need more room than their pane has."""

    def __init__(self, title: str, *entries: Entry | None, empty: str = "") -> None:
        super().__init__()
        self._card = Card(title, empty)
        self._card.describe(None, *entries)

    def content(self) -> ComposeResult:
        """Show the entries."""
        yield self._card


def log_page(notices: Sequence[str], events: Sequence[Event]) -> Page:
    """Return the notices of all runs, then what the agents have said, the latest first."""
    return Page(
        "Notices and log",
        *(paragraph(notice, text("! ", WARN)) for notice in notices),
        GAP if notices else None,
        *(paragraph(said(event), hang=" " * 14) for event in reversed(events)),
        empty="What the agents report while this research is open will be listed here.",
    )


class ChangeRows(Rows[ChangeResult]):
    """What the last refresh found."""

    BINDINGS = [Binding("enter", "choose", "go there")]

    def key_of(self, item: ChangeResult) -> str:
        """Go by what changed, and how."""
        return item.kind + item.about

    def text_of(self, item: ChangeResult) -> str:
        """Return the kind and the words."""
        return f"{CHANGE[item.kind].name}: {item.text}"

    def draw(self, item: ChangeResult, width: int) -> list[Content]:
        """Show the change, with the wording that it replaces."""
        before = wrap(item.before and text(item.before, MUTED), width, text("  was: ", MUTED))
        return [CHANGE[item.kind].both, *wrap(item.text, width, "  "), *before, BLANK]


class Changes(Sheet):
    """Lists the changes, and hands the chosen one's node to `go`."""

    def __init__(self, changes: Sequence[ChangeResult], go: Callable[[str], object]) -> None:
        super().__init__()
        self._changes, self._go = changes, go
        self._rows = ChangeRows("What the last refresh found", "Nothing has changed.")

    def content(self) -> ComposeResult:
        """Show the list."""
        yield self._rows

    def on_mount(self) -> None:
        """Fill the list."""
        self._rows.show(self._changes)

    @on(Chosen)
    def _chosen(self) -> None:
        if change := self._rows.current:
            self.dismiss()
            self._go(change.about)

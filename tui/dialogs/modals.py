"""Read-only dialogs: a quote in its source, details, the log, and a refresh's changes."""

from collections.abc import Callable, Sequence

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from ...agents.events import Event
from ...store import GraphManager
from ...store.result import ChangeResult
from ...store.views.records import Quote
from ..widgets.activity import event_line
from ..widgets.badges import CHANGE
from ..widgets.card import GAP, Card, Entry, paragraph
from ..widgets.passage import Passage
from ..widgets.rows import Chosen, Rows
from ..widgets.text import BLANK, MUTED, WARN, text, wrap
from .base import FullScreenDialog


class QuoteDialog(FullScreenDialog):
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


class DetailsDialog(FullScreenDialog):
    """Shows a card's entries on the whole screen."""

    def __init__(self, title: str, *entries: Entry | None, empty: str = "") -> None:
        super().__init__()
        self._card = Card(title, empty)
        self._card.describe(None, *entries)

    def content(self) -> ComposeResult:
        """Show the entries."""
        yield self._card


def log_dialog(notices: Sequence[str], events: Sequence[Event]) -> DetailsDialog:
    """Return a dialog with the notices of all runs, then the agents' events, newest first."""
    return DetailsDialog(
        "Notices and log",
        *(paragraph(notice, text("! ", WARN)) for notice in notices),
        GAP if notices else None,
        *(paragraph(event_line(event), hang=" " * 14) for event in reversed(events)),
        empty="What the agents report while this research is open will be listed here.",
    )


class ChangeRows(Rows[ChangeResult]):
    """What the last refresh found."""

    BINDINGS = [Binding("enter", "choose", "go there")]

    def key_of(self, item: ChangeResult) -> str:
        """Return the kind of change and the id of the changed node."""
        return item.kind + item.about

    def text_of(self, item: ChangeResult) -> str:
        """Return the kind and the text."""
        return f"{CHANGE[item.kind].name}: {item.text}"

    def draw(self, item: ChangeResult, width: int) -> list[Content]:
        """Show the change, with the wording that it replaces."""
        before = wrap(item.before and text(item.before, MUTED), width, text("  was: ", MUTED))
        return [CHANGE[item.kind].both, *wrap(item.text, width, "  "), *before, BLANK]


class ChangesDialog(FullScreenDialog):
    """Lists the changes, and calls `go` with the chosen one's node id."""

    def __init__(self, changes: Sequence[ChangeResult], go: Callable[[str], object]) -> None:
        super().__init__()
        self._changes, self._go = changes, go
        self._rows = ChangeRows(
            "What the last refresh found",
            "No change was found. The report names any source that could not be read.",
        )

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

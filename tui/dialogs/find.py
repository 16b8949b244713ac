"""Searches the stored documents, and pins a passage that the agents missed."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, Static

from ...agents.session.session import Session
from ...ontology.errors import GraphResearcherError
from ...ontology.text import one_line
from ...store.views.records import Quote
from ..loader import Loader
from ..messages import ShowMessage
from ..widgets.columns import Columns
from ..widgets.passage import Passage, byline, citation
from ..widgets.rows import Chosen, Moved, Rows
from ..widgets.text import ACCENT, BLANK, MUTED, clip, first_lines, join, text, wrap
from .base import FullScreenDialog


class PassageRows(Rows[Quote]):
    """Passages that match, the best first."""

    BINDINGS = [
        Binding("enter", "choose", "pin as evidence"),
        Binding("slash", "screen.retype", "new search"),
    ]

    def __init__(self, title: str, empty: str) -> None:
        super().__init__(title, empty)
        self.labels: dict[str, str] = {}

    def key_of(self, item: Quote) -> str:
        """Return the quote's id."""
        return item.id

    def text_of(self, item: Quote) -> str:
        """Return the passage with its source."""
        return citation(item)

    def draw(self, item: Quote, width: int) -> list[Content]:
        """Show the passage above its source."""
        label = text(self.labels.get(item.id, ""), ACCENT)
        source = clip(join(label, byline(item), item.title, style=MUTED), width)
        return [*first_lines(wrap(one_line(item.text), width), 5, width), source, BLANK]


class Find(FullScreenDialog):
    """Searches the stored documents, and calls `pin` with the chosen passage."""

    BINDINGS = [Binding("escape", "dismiss", "close", priority=True)]
    ROWS = PassageRows

    def __init__(self, session: Session, subject: str, pin: Callable[[Quote], object]) -> None:
        super().__init__()
        self._session, self._subject, self._pin = session, subject, pin
        self._input = Input(placeholder="Words to look for, then enter", compact=True)
        self._hits = self.ROWS("Passages", "Passages of the stored documents will be listed here.")
        self._passage = Passage(session.graph, "A passage will be shown here in its source.")
        self._columns = Columns(self._hits, self._passage, panes=[self._hits, self._passage])
        self._loader = Loader(self, self._show)

    def content(self) -> ComposeResult:
        """Put the search field above the results."""
        heading = join(text("Find evidence for", "bold"), self._subject, by=": ")
        yield Static(heading, classes="heading")
        yield self._input
        yield self._columns

    def search(self, words: str) -> list[Quote]:
        """Return the passages to list. It runs on a worker thread."""
        return self._session.query_editor.search_documents(words)

    def start_search(self, words: str) -> None:
        """Search, and list the results when they come."""
        self._loader.request(partial(self.search, words))

    @on(Input.Submitted)
    def _submitted(self, event: Input.Submitted) -> None:
        self.start_search(event.value)

    def _show(self, hits: list[Quote]) -> None:
        self._hits.empty = "No stored document contains those words. Try others."
        self._hits.reset()
        self._hits.show(hits)
        if hits:
            self._columns.go(self._hits)

    @on(Moved)
    def _preview(self) -> None:
        self._passage.show_quotes([self._hits.current] if self._hits.current else [])

    @on(Chosen)
    def _chosen(self) -> None:
        if hit := self._hits.current:
            try:
                self._pin(hit)
            except GraphResearcherError as error:
                self.post_message(ShowMessage.of_error(error))
            else:
                self.dismiss()

    def action_retype(self) -> None:
        """Focus the search field."""
        self._input.focus()

"""Saved and earlier queries, the editor, and the results."""

import threading
from dataclasses import dataclass
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from ...ontology.errors import GraphResearcherError, UsageError
from ...ontology.text import normalise, one_line
from ...store.sparql.answers import Answer, serialise
from ...store.sparql.guard import InvalidQueryError
from ...store.sparql.library import saved_queries, saved_query
from ...store.sparql.runner import run_query
from ..feed import Feed
from ..messages import Jump, Say
from ..preferences import Preferences
from ..screens.saving import Save
from ..widgets.columns import Columns
from ..widgets.editor import QueryEditor
from ..widgets.owner import app_of
from ..widgets.results import Results
from ..widgets.rows import Chosen, Rows
from ..widgets.text import BAD, BLANK, MUTED, PRIMARY, brief, clip, hint, text, wrap
from ..work import Work
from .base import Tab

_TABLES = {
    "CSV": ("csv", "csv"),
    "TSV": ("tsv", "tsv"),
    "JSON": ("json", "json"),
    "XML": ("xml", "xml"),
}
_GRAPHS = {
    "Turtle": ("turtle", "ttl"),
    "JSON-LD": ("json", "jsonld"),
    "N-Triples": ("ntriples", "nt"),
}
_FIRST = "SELECT ?statement ?text WHERE {\n  ?statement a gr:Statement ; gr:text ?text .\n}\n"


@dataclass(frozen=True)
class Known:
    """A saved query, or without a name, one of the history."""

    query: str
    name: str = ""
    description: str = ""


class Library(Rows[Known]):
    """Queries to start from."""

    KEYS_TITLE = "In the list of queries"
    BINDINGS = [Binding("enter", "choose", "load and run", tooltip="Load this query and run it")]

    def key_of(self, item: Known) -> str:
        """Go by the name, or the text."""
        return item.name or item.query

    def text_of(self, item: Known) -> str:
        """Return the name and the description, or the text."""
        return f"{item.name} {item.description}" if item.name else item.query

    def clipping(self) -> str:
        """Copy the query."""
        return self.current.query if self.current else ""

    def draw(self, item: Known, width: int) -> list[Content]:
        """Draw the name above the description, or the start of the text."""
        if not item.name:
            return [*brief(wrap(one_line(item.query), width), 3, width), BLANK]
        about = brief(wrap(text(item.description, MUTED), width), 2, width)
        return [clip(text(item.name, PRIMARY), width), *about, BLANK]


class SparqlTab(Tab):
    """Runs the user's queries on a snapshot, in a process that a key can stop."""

    KEYS_TITLE = "SPARQL"
    BINDINGS = [
        Binding("escape", "cancel", "cancel", tooltip="Cancel the query", priority=True),
        Binding(
            "ctrl+r,ctrl+j,ctrl+enter,f5", "run", "run", tooltip="Run the query", priority=True
        ),
        Binding("e", "edit", "edit", tooltip="Go to the editor"),
        Binding("escape", "leave", "leave editor", tooltip="Leave the editor", priority=True),
        Binding("s,ctrl+s", "save", "save", tooltip="Save the results"),
        Binding("ctrl+o", "history", "history", tooltip="Turn between saved queries and history"),
    ]

    def __init__(self, work: Work) -> None:
        super().__init__(work)
        self._preferences = Preferences(work.session.settings.home)
        self.library = Library(empty="The queries that you run will be listed here.", id="library")
        self.query_editor = QueryEditor(normalise(next(iter(self._preferences.history), _FIRST)))
        self.results = Results()
        waiting = "The results will appear below. `ctrl+r` runs the query. Prefixes are declared."
        self._outcome = Static(hint(waiting, MUTED), id="outcome")
        self._bench = Vertical(self.query_editor, self._outcome, self.results)
        self._columns = Columns(
            self.library,
            self._bench,
            panes=[self.library, self.query_editor, self.results],
        )
        self._feed = Feed(self, self._show)
        self._cancel: threading.Event | None = None
        self._history = False

    def compose(self) -> ComposeResult:
        """Lay out the panes."""
        yield self._columns

    def on_mount(self) -> None:
        """List the saved queries."""
        self._list()

    def on_unmount(self) -> None:
        """Leave no query running."""
        self.action_cancel()

    def enter(self) -> None:
        """Take the focus."""
        self._columns.go()

    def _list(self) -> None:
        self.library.entitle("History" if self._history else "Saved queries")
        if self._history:
            self.library.show([Known(one) for one in self._preferences.history])
        else:
            saved = saved_queries().items()
            self.library.show([Known(saved_query(name), name, about) for name, about in saved])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer only the keys that would do something."""
        editing = self._columns.current is self.query_editor
        return {
            "cancel": self._cancel is not None,
            "run": self._cancel is None,
            "edit": not editing,
            "leave": editing,
            "save": self.results.answer is not None,
        }.get(action, True)

    @on(Chosen)
    def _load(self) -> None:
        if known := self.library.current:
            editor = self.query_editor
            editor.replace(normalise(known.query), (0, 0), editor.document.end)  # Can be undone.
            editor.move_cursor((0, 0))
            if self._cancel is None:
                self.action_run()

    def action_run(self) -> None:
        """Run the editor's query."""
        query = self.query_editor.text
        if not query.strip():
            raise UsageError("Type a query first, or choose a saved one.")
        self._preferences.remember_query(query)
        self._list()
        self._cancel = cancel = threading.Event()
        self._outcome.update(hint("Running… `esc` cancels.", PRIMARY))
        self._outcome.display = True
        if not self._bench.display:
            self._columns.go(self.query_editor)
        self.refresh_bindings()

        def run() -> Answer | GraphResearcherError:
            try:
                return run_query(self.work.session.workspace, self.graph.id, query, cancel=cancel)
            except GraphResearcherError as error:
                return error

        self._feed.request(run)

    def _show(self, outcome: Answer | GraphResearcherError) -> None:
        self._cancel = None
        self.refresh_bindings()
        here = self.has_focus_within
        if isinstance(outcome, Answer):
            self.results.show(outcome)
            self._outcome.update(text("Nothing matches this query.", MUTED))
            self._outcome.display = not outcome.rows
            if here and outcome.rows:
                self._columns.go(self.results)
            return
        self._outcome.update(text(f"✗ {outcome}", BAD))
        if isinstance(outcome, InvalidQueryError) and outcome.line and here:
            self.query_editor.move_cursor((outcome.line - 1, (outcome.column or 1) - 1))
            self.action_edit()

    def action_cancel(self) -> None:
        """Stop the query's process."""
        if self._cancel:
            self._cancel.set()

    def action_edit(self) -> None:
        """Go to the editor."""
        self._columns.go(self.query_editor)

    def action_leave(self) -> None:
        """Go where letters and digits are keys again."""
        self._columns.go(self.library)

    def action_history(self) -> None:
        """Show the other list."""
        self._history = not self._history
        self.library.start_over()
        self._list()
        self._columns.go(self.library)

    @on(Results.CellSelected)
    def _jump(self) -> None:
        node = self.results.node
        lacking = text("This row has no node. Select one, such as ?statement, beside its values.")
        self.post_message(Jump(node) if node else Say(lacking))

    def action_save(self) -> None:
        """Ask for a format and a file."""
        if answer := self.results.answer:
            formats = {
                title: (f"results.{suffix}", partial(serialise, answer, format))
                for title, (format, suffix) in (
                    _GRAPHS if answer.form == "graph" else _TABLES
                ).items()
            }
            app_of(self).push_screen(Save(self, "Save the results", formats))


TAB = SparqlTab

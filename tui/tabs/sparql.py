"""Saved and earlier queries, the editor, and the results."""

import threading
from dataclasses import dataclass
from functools import partial

from textual import on
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from ...ontology.errors import GraphResearcherError, UsageError
from ...ontology.text import normalise, one_line
from ...store.queries import saved_query
from ...store.sandbox.guard import InvalidQueryError
from ...store.sparql.answers import Answer, serialise
from ...store.sparql.library import saved_query_groups
from ...store.sparql.runner import run_query
from ..dialogs.save import Save
from ..jobs import JobRunner
from ..loader import Loader
from ..messages import Jump, ShowMessage
from ..preferences import Preferences
from ..widgets.canvas import Row
from ..widgets.columns import Columns
from ..widgets.results import Results
from ..widgets.rows import Chosen, Rows
from ..widgets.sparql_editor import SparqlEditor
from ..widgets.text import ACCENT, BAD, BLANK, MUTED, PRIMARY, clip, first_lines, hint, text, wrap
from ..widgets.typed_app import app_of
from .base import TabView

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
class QueryItem:
    """A saved query, or a query from the history, which has no name.

    Attributes:
        group: The heading that it is listed under.
        first: It opens its group, so the heading is drawn above it.
    """

    query: str
    name: str = ""
    description: str = ""
    group: str = ""
    first: bool = False


class QueryList(Rows[QueryItem]):
    """The saved queries, or the history."""

    KEYS_TITLE = "In the list of queries"
    BINDINGS = [Binding("enter", "choose", "load and run", tooltip="Load this query and run it")]

    def key_of(self, item: QueryItem) -> str:
        """Return the name, or the text of a query without one."""
        return item.name or item.query

    def text_of(self, item: QueryItem) -> str:
        """Return the name, the description and the group, or the text."""
        return f"{item.name} {item.description} {item.group}" if item.name else item.query

    def copy_text(self) -> str:
        """Copy the query."""
        return self.current.query if self.current else ""

    def draw(self, item: QueryItem, width: int) -> list[Content]:
        """Draw the name above the description, or the start of the text."""
        if not item.name:
            return [*first_lines(wrap(one_line(item.query), width), 3, width), BLANK]
        about = first_lines(wrap(text(item.description, MUTED), width), 2, width)
        heading = [clip(text(item.group, f"bold {ACCENT}"), width), BLANK] if item.first else []
        return [*heading, clip(text(item.name, PRIMARY), width), *about, BLANK]

    def decorate(self, index: int, row: Row) -> None:
        """Leave a group's heading out of the cursor."""
        item = self.items[index]
        if not (item.first and row.line is self.lines(index)[0]):
            super().decorate(index, row)


def _saved_items() -> list[QueryItem]:
    return [
        QueryItem(saved_query(name), name, description, group, first=not position)
        for group, queries in saved_query_groups().items()
        for position, (name, description) in enumerate(queries.items())
    ]


class SparqlTab(TabView):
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
        Binding("ctrl+o", "history", "history", tooltip="Switch between saved queries and history"),
    ]

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self._preferences = Preferences(jobs.session.settings.home)
        self.library = QueryList(
            empty="The queries that you run will be listed here.", id="library"
        )
        self.sparql_editor = SparqlEditor(normalise(next(iter(self._preferences.history), _FIRST)))
        self.results = Results()
        waiting = "The results will appear below. `ctrl+r` runs the query. Prefixes are declared."
        self._outcome = Static(hint(waiting, MUTED), id="outcome")
        self._workspace = Vertical(self.sparql_editor, self._outcome, self.results)
        self.columns = Columns(
            self.library,
            self._workspace,
            panes=[self.library, self.sparql_editor, self.results],
        )
        self._loader = Loader(self, self._show)
        self._cancel: threading.Event | None = None
        self._history = False

    def on_mount(self) -> None:
        """List the saved queries."""
        self._list()

    def on_unmount(self) -> None:
        """Cancel the running query."""
        self.action_cancel()

    def _list(self) -> None:
        self.library.set_title("History" if self._history else "Saved queries")
        if self._history:
            self.library.show([QueryItem(one) for one in self._preferences.history])
        else:
            self.library.show(_saved_items())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable only the actions that apply now."""
        editing = self.columns.current is self.sparql_editor
        return {
            "cancel": self._cancel is not None,
            "run": self._cancel is None,
            "edit": not editing,
            "leave": editing,
            "save": self.results.answer is not None,
        }.get(action, True)

    @on(Chosen)
    def _load(self) -> None:
        if item := self.library.current:
            editor = self.sparql_editor
            editor.replace(normalise(item.query), (0, 0), editor.document.end)  # Can be undone.
            editor.move_cursor((0, 0))
            if self._cancel is None:
                self.action_run()

    def action_run(self) -> None:
        """Run the editor's query."""
        query = self.sparql_editor.text
        if not query.strip():
            raise UsageError("Type a query first, or choose a saved one.")
        self._preferences.remember_query(query)
        self._list()
        self._cancel = cancel = threading.Event()
        self._outcome.update(hint("Running… `esc` cancels.", PRIMARY))
        self._outcome.display = True
        if not self._workspace.display:
            self.columns.go(self.sparql_editor)
        self.refresh_bindings()

        def run() -> Answer | GraphResearcherError:
            try:
                return run_query(self.jobs.session.workspace, self.graph.id, query, cancel=cancel)
            except GraphResearcherError as error:
                return error

        self._loader.request(run)

    def _show(self, outcome: Answer | GraphResearcherError) -> None:
        self._cancel = None
        self.refresh_bindings()
        here = self.has_focus_within
        if isinstance(outcome, Answer):
            self.results.show(outcome)
            self._outcome.update(text("Nothing matches this query.", MUTED))
            self._outcome.display = not outcome.rows
            if here and outcome.rows:
                self.columns.go(self.results)
            return
        self._outcome.update(text(f"✗ {outcome}", BAD))
        if isinstance(outcome, InvalidQueryError) and outcome.line and here:
            self.sparql_editor.move_cursor((outcome.line - 1, (outcome.column or 1) - 1))
            self.action_edit()

    def action_cancel(self) -> None:
        """Stop the query's process."""
        if self._cancel:
            self._cancel.set()

    def action_edit(self) -> None:
        """Go to the editor."""
        self.columns.go(self.sparql_editor)

    def action_leave(self) -> None:
        """Leave the editor, so that letters and digits work as shortcuts again."""
        self.columns.go(self.library)

    def action_history(self) -> None:
        """Switch between the saved queries and the history."""
        self._history = not self._history
        self.library.reset()
        self._list()
        self.columns.go(self.library)

    @on(Results.CellSelected)
    def _jump(self) -> None:
        node = self.results.node
        lacking = text("This row has no node. Select one, such as ?statement, beside its values.")
        self.post_message(Jump(node) if node else ShowMessage(lacking))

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

"""The report with its outline, and the cited quote in its source."""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from ...ontology.errors import UsageError
from ...ontology.records import Node, ReportSection, UserRequest
from ...ontology.terms import short_id
from ...store import GraphManager
from ...store.reports import render
from ...store.reports.handout import read_handout
from ...store.reports.wording import SIGNS
from ...store.views.records import StatementView
from ...store.views.report import report_view
from ...store.views.statements import twins
from ..feed import Feed
from ..messages import Jump
from ..screens.saving import Save
from ..widgets.columns import Columns
from ..widgets.owner import app_of
from ..widgets.passage import Passage
from ..widgets.prose import Outline, Prose
from ..widgets.rows import Chosen, Moved
from ..widgets.signs import Sign
from ..widgets.text import WARN
from ..widgets.typeset import Chapter, Piece, typeset
from ..work import Work
from .base import Tab

_REPORTS = {"Markdown": "md", "Web page": "html", "Word": "docx", "The result as JSON": "json"}
_GRAPHS = {
    "The graph as Turtle": ("turtle", "ttl"),
    "The graph as JSON-LD": ("jsonld", "jsonld"),
    "The graph as N-Triples": ("ntriples", "nt"),
    "The graph drawn on a web page": ("html", "html"),
}


def _read(graph: GraphManager) -> tuple[list[Chapter], list[Piece]]:
    written = graph.sections() and report_view(graph).sections
    return typeset(read_handout(graph)) if written else ([], [])


def _export(graph: GraphManager, format: str) -> str:
    from ...store.formats.export import export

    return export(graph, format)


class ReportTab(Tab):
    """Leads from each sentence to its quotes."""

    KEYS_TITLE = "The report"
    LEGEND = [
        Sign(SIGNS["single_source"], "rests on one independent source", WARN),
        Sign(SIGNS["contested"], "rests on an open conflict", WARN),
    ]
    BINDINGS = [
        Binding("n", "cite(1)", "citation", tooltip="Next citation"),
        Binding("N", "cite(-1)", "Previous citation", show=False),
        Binding("enter", "source", "source", tooltip="See the quote in its source", priority=True),
        Binding("escape", "back", "back", tooltip="Come back to the text", priority=True),
        Binding("x", "reject", "reject", tooltip="Reject the statement that is cited here"),
        Binding("v", "conflict", "conflict", tooltip="Go to this sentence's conflict"),
        Binding("e", "export", "export", tooltip="Export the report or the graph"),
    ]

    def __init__(self, work: Work) -> None:
        super().__init__(work)
        self.outline = Outline("Outline", "The sections will be listed here.", id="outline")
        waiting = "The report will appear here when the search has ended."
        self.prose = Prose("Report", waiting, id="report")
        follows = "A citation's quote will be highlighted here. `n` goes to the next citation."
        self.passage = Passage(self.graph, follows, id="cited")
        panes = [self.outline, self.prose, self.passage]
        self._columns = Columns(*panes, panes=panes, main=1)
        self._feed = Feed(self, self._show)
        self._sought: Node | None = None

    def compose(self) -> ComposeResult:
        """Lay out the three panes."""
        yield self._columns

    def enter(self) -> None:
        """Take the focus."""
        self._columns.go()

    def reload(self) -> None:
        """Read the report."""
        self._feed.request(partial(_read, self.graph))

    def arrive(self, node: Node) -> None:
        """Go to a sentence, a section, or the answer to a request."""
        self._sought = node
        self.prose.narrow("")
        self._columns.go(self.prose)
        self.reload()

    def _show(self, read: tuple[list[Chapter], list[Piece]]) -> None:
        chapters, pieces = read
        first = not self.prose.everything
        self.outline.show(chapters)
        self.prose.show(pieces)
        if first:
            self.prose.find(lambda piece, stop: stop.quote and piece in pieces[:3])
        if node := self._sought:
            self._sought = None
            self._seek(node, chapters)

    def _seek(self, node: Node, chapters: list[Chapter]) -> None:
        if not isinstance(node, ReportSection | UserRequest):
            if not self.prose.find(lambda _, stop: node.id in (s.id for s in stop.sentences)):
                raise UsageError("That sentence is no longer in the report.")
            return
        own = (c for c in chapters if c.section and node.id in (c.section.id, c.section.request))
        if (chapter := next(own, None)) and (chapter is not chapters[0] or self.prose.cursor > 2):
            self.prose.find(lambda piece, _: piece.key == chapter.key, to_top=True)

    @on(Moved, "#outline")
    def _outline_moved(self) -> None:
        chapter, piece = self.outline.current, self.prose.current
        leading = self._columns.current is self.outline
        if leading and chapter and piece and chapter.key != piece.chapter:
            self.prose.find(lambda piece, _: piece.chapter == chapter.key, to_top=True)

    @on(Moved, "#report")
    def _prose_moved(self) -> None:
        stop, piece = self.prose.stop, self.prose.current
        self.passage.show_quotes([stop.quote] if stop and stop.quote else ())
        keys = [one.key for one in self.outline.items]
        if piece and piece.chapter in keys and self._columns.current is not self.outline:
            self.outline.move_to(keys.index(piece.chapter))

    @on(Chosen)
    def action_source(self) -> None:
        """Go from the outline to the text, or from the text to the source."""
        if self._columns.current is self.outline or self.passage.quote:
            self._columns.action_pane(1)

    def action_back(self) -> None:
        """Come back from the source."""
        self._columns.go(self.prose)

    def _statement(self) -> StatementView | None:
        """Return the statement whose quote is shown."""
        sentences = self.prose.stop.sentences if self.prose.stop else ()
        shown = self.passage.quote
        statements = (one for sentence in sentences for one in sentence.statements)
        return next(
            (one for one in statements if shown and shown.id in (q.id for q in one.quotes)), None
        )

    def _conflict(self) -> str | None:
        sentences = self.prose.stop.sentences if self.prose.stop else ()
        statements = [self._statement(), *(one for s in sentences for one in s.statements)]
        alike = (twin for one in statements if one for twin in (one, *twins(self.graph, one)))
        return next((conflict for twin in alike for conflict in twin.conflicts), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer only the keys that would do something."""
        in_source = self._columns.current is self.passage
        stop = self.prose.stop
        sentences = stop.sentences if stop else ()
        return {
            "cite": bool(stop),
            "source": bool(stop) and not in_source,
            "back": in_source and not self.passage.words,
            "reject": bool(stop and stop.quote and any(one.statements for one in sentences)),
            "conflict": any(
                one.contested or any(s.conflicts for s in one.statements) for one in sentences
            ),
        }.get(action, True)

    def action_cite(self, by: int) -> None:
        """Go to the next citation, or the one before."""
        if self._columns.current is self.outline:
            self._columns.go(self.prose)
        self.prose.next_citation(by)

    def action_reject(self) -> None:
        """Set aside the statement that is cited here."""
        if statement := self._statement():
            self.toggle_statement(statement)

    def action_conflict(self) -> None:
        """Go to the conflict that the sentence touches."""
        if conflict := self._conflict():
            self.post_message(Jump(conflict))

    def action_export(self) -> None:
        """Ask for a format and a file."""
        name = short_id(self.graph.id)
        reports = {
            title: (f"report-{name}.{format}", partial(render, self.graph, format))
            for title, format in _REPORTS.items()
            if self.prose.everything or format == "json"
        }
        graphs = {
            title: (f"graph-{name}.{suffix}", partial(_export, self.graph, format))
            for title, (format, suffix) in _GRAPHS.items()
        }
        app_of(self).push_screen(Save(self, "Export", {**reports, **graphs}))


TAB = ReportTab

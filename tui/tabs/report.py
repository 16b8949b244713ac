"""The report with its outline, and the cited quote in its source."""

from textual import on
from textual.binding import Binding

from ...ontology.errors import UsageError
from ...ontology.records import Node, Sentence
from ...store import GraphManager
from ...store.reports.handout import read_handout
from ...store.reports.wording import SIGNS
from ...store.views.records import StatementView
from ...store.views.report import SectionView, SentenceView, report_view
from ...store.views.statements import twins
from ..dialogs.save import Save
from ..jobs import JobRunner
from ..loader import Loader
from ..messages import Jump, ShowMessage
from ..widgets.badges import Badge
from ..widgets.columns import Columns
from ..widgets.passage import Passage
from ..widgets.report_layout import OutlineItem, TextBlock, lay_out
from ..widgets.report_text import Outline, ReportText
from ..widgets.rows import Chosen, Moved
from ..widgets.text import WARN, text
from ..widgets.typed_app import app_of
from .report_editing import ReportEditing
from .report_export import export_formats


def _read(graph: GraphManager) -> tuple[list[OutlineItem], list[TextBlock]]:
    written = graph.sections() and report_view(graph).sections
    return lay_out(read_handout(graph)) if written else ([], [])


class ReportTab(ReportEditing):
    """Shows the report, and the quote behind the selected citation."""

    KEYS_TITLE = "The report"
    LEGEND = [
        Badge(SIGNS["single_source"], "rests on one independent source", WARN),
        Badge(SIGNS["contested"], "rests on an open conflict", WARN),
        Badge(SIGNS["inference"], "is an inference", WARN),
        Badge(SIGNS["own"], "is your own, and cites nothing", WARN),
        Badge(SIGNS["flagged"], "may not follow from what it cites", WARN),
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

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.outline = Outline("Outline", "The sections will be listed here.", id="outline")
        waiting = "The report will appear here when the search has ended."
        self.report_text = ReportText("Report", waiting, id="report")
        follows = "A citation's quote will be highlighted here. `n` goes to the next citation."
        self.passage = Passage(self.graph, follows, id="cited")
        panes = [self.outline, self.report_text, self.passage]
        self.columns = Columns(*panes, panes=panes, main=1)
        self._loader = Loader(self, self._show)
        self._target: str | None = None

    def reload(self) -> None:
        """Read the report."""
        target = self._target  # A read that began before an edit must not look for its result.
        self._loader.request(lambda: (target, *_read(self.graph)))

    def go_to(self, node: Node) -> None:
        """Go to a sentence, a section, or the answer to a request."""
        self.columns.go(self.report_text)
        self.select(node.id)

    def select(self, node: str) -> None:
        """Put the cursor on a sentence or a section, once the report has been read again."""
        self._target = node
        self.report_text.set_filter("")
        self.reload()

    def selection(self) -> tuple[SectionView | None, SentenceView | None]:
        """Return the section under the cursor, and the sentence unless it is on the heading."""
        if self.columns.current is self.outline:
            return self.outline.current and self.outline.current.section, None
        block, stop = self.report_text.current, self.report_text.stop
        if not (block and stop):
            return None, None
        section = next((h.section for h in self.outline.all_items if h.key == block.heading), None)
        # A quotation can join several sentences, which the cursor tells apart by their quotes.
        citing = (s for s in stop.sentences if any(c.quote == stop.quote for c in s.citations))
        return section, next(citing, next(iter(stop.sentences), None))

    def _show(self, read: tuple[str | None, list[OutlineItem], list[TextBlock]]) -> None:
        target, outline, blocks = read
        first = not self.report_text.all_items
        self.outline.show(outline)
        self.report_text.show(blocks)
        if first:
            self.report_text.find(lambda block, stop: stop.quote and block in blocks[:3])
        if target and target == self._target:
            self._target = None
            self._jump_to(target, outline)

    def _jump_to(self, node: str, outline: list[OutlineItem]) -> None:
        pane = self.report_text
        for item in outline:
            if item.section and node in (item.section.id, item.section.request):
                at_first_answer = node != item.section.id and item is outline[0] and pane.cursor < 3
                if not at_first_answer:
                    pane.find(lambda block, _, key=item.key: block.key == key, to_top=True)
                return
        found = pane.find(lambda _, stop: node in (one.id for one in stop.sentences))
        if not found and self.graph.get_node(node, Sentence):
            raise UsageError("That sentence is no longer in the report.")

    @on(Moved, "#outline")
    def _outline_moved(self) -> None:
        heading, block = self.outline.current, self.report_text.current
        leading = self.columns.current is self.outline
        if leading and heading and block and heading.key != block.heading:
            self.report_text.find(lambda block, _: block.heading == heading.key, to_top=True)

    @on(Moved, "#report")
    def _text_moved(self) -> None:
        stop, block = self.report_text.stop, self.report_text.current
        self.passage.show_quotes([stop.quote] if stop and stop.quote else ())
        sentence = self.selection()[1]
        if sentence and sentence.flag_note and sentence.flag != "unchecked":
            self.post_message(ShowMessage(text(f"Flagged: {sentence.flag_note}", WARN)))
        keys = [one.key for one in self.outline.items]
        if block and block.heading in keys and self.columns.current is not self.outline:
            self.outline.move_to(keys.index(block.heading))

    @on(Chosen)
    def action_source(self) -> None:
        """Go from the outline to the text, or from the text to the source."""
        if self.columns.current is self.outline or self.passage.quote:
            self.columns.action_pane(1)

    def action_back(self) -> None:
        """Come back from the source."""
        self.columns.go(self.report_text)

    def _statement(self) -> StatementView | None:
        """Return the statement whose quote is shown."""
        sentences = self.report_text.stop.sentences if self.report_text.stop else ()
        shown = self.passage.quote
        statements = (one for sentence in sentences for one in sentence.statements)
        return next(
            (one for one in statements if shown and shown.id in (q.id for q in one.quotes)), None
        )

    def _conflict(self) -> str | None:
        sentences = self.report_text.stop.sentences if self.report_text.stop else ()
        statements = [self._statement(), *(one for s in sentences for one in s.statements)]
        alike = (twin for one in statements if one for twin in (one, *twins(self.graph, one)))
        return next((conflict for twin in alike for conflict in twin.conflicts), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable only the actions that apply to the selected sentence."""
        in_source = self.columns.current is self.passage
        stop = self.report_text.stop
        sentences = stop.sentences if stop else ()
        return {
            "cite": bool(stop),
            "source": bool(stop) and not in_source,
            "back": in_source and not self.passage.filter_text,
            "reject": bool(stop and stop.quote and any(one.statements for one in sentences)),
            "conflict": any(
                one.contested or any(s.conflicts for s in one.statements) for one in sentences
            ),
        }.get(action, super().check_action(action, parameters))

    def action_cite(self, by: int) -> None:
        """Go to the next citation, or the one before."""
        if self.columns.current is self.outline:
            self.columns.go(self.report_text)
        self.report_text.next_citation(by)

    def action_reject(self) -> None:
        """Set aside the statement that is cited here."""
        if statement := self._statement():
            self.toggle_statement(statement)

    def action_conflict(self) -> None:
        """Go to the conflict that the sentence's statements are part of."""
        if conflict := self._conflict():
            self.post_message(Jump(conflict))

    def action_export(self) -> None:
        """Ask for a format and a file."""
        warnings: list[str] = []
        has_report = bool(self.report_text.all_items)
        formats = export_formats(self.graph, warnings.append, has_report=has_report)
        app_of(self).push_screen(Save(self, "Export", formats, warnings))


TAB = ReportTab

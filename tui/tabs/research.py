"""The query tree, a query's statements, and a quote in its source."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.binding import Binding
from textual.containers import Vertical

from ...ontology.errors import UsageError
from ...ontology.records import Node, Statement
from ...store.views.findings import Findings, findings
from ...store.views.records import Quote
from ...store.views.statements import statement_view
from ...store.views.tree import query_tree
from ..dialogs.base import Prompt
from ..dialogs.find import Find
from ..dialogs.modals import DetailsDialog, QuoteDialog
from ..dialogs.verdict import verdict_dialog
from ..jobs import JobRunner
from ..loader import Loader
from ..messages import Jump, ShowMessage
from ..widgets import badges
from ..widgets.card import StaticCard
from ..widgets.columns import Columns
from ..widgets.evidence import EvidenceRows
from ..widgets.passage import Passage
from ..widgets.queries import QueryTree, query_details
from ..widgets.rows import Chosen, FilterChanged, Moved
from ..widgets.text import text
from ..widgets.typed_app import app_of
from .base import TabView

_PAGE = 30  # Statements that are read at a time.
_NO_EVIDENCE = "The statements that answer the selected query will appear here."


class ResearchTab(TabView):
    """Shows the queries and their evidence live, and lets the user steer and correct them."""

    KEYS_TITLE = "Queries and evidence"
    LEGEND = [
        *badges.QUERY_STATUS.values(),
        badges.HALTED,
        *(badges.DISPUTED, badges.PINNED, badges.REJECTED, badges.WITHDRAWN, badges.UNVERIFIED),
    ]
    BINDINGS = [
        Binding("a", "add", "add", tooltip="Add a query"),
        Binding("A", "add(True)", "Add a query under this one", show=False),
        Binding("e", "reword", "reword", tooltip="Reword this query"),
        Binding("s", "skip", "skip", tooltip="Skip this query, or bring it back"),
        Binding("d", "deepen", "deepen", tooltip="Look deeper into this query"),
        Binding("i", "inspect", "Show this query's details", show=False),
        Binding("V", "verdict", "verdict", tooltip="Override the verdict on this claim"),
        Binding("x", "reject", "reject", tooltip="Reject this statement"),
        Binding("x", "restore", "restore", tooltip="Restore a rejected statement"),
        Binding("v", "conflict", "conflict", tooltip="Go to this statement's conflict"),
        Binding("n", "next_quote", "next quote"),
        Binding("F", "find", "find", tooltip="Search the stored documents, and pin a passage"),
    ]

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.queries = QueryTree(
            "Queries", "The queries will appear here as they are planned.", id="queries"
        )
        self.evidence = EvidenceRows("Evidence", _NO_EVIDENCE, id="evidence")
        self.passage = Passage(self.graph)
        self._about = StaticCard(
            "This query", "Why it was added, and its score, will be shown here.", id="about"
        )
        panes = [self.queries, self.evidence, self.passage]
        self.columns = Columns(Vertical(self.queries, self._about), *panes[1:], panes=panes)
        self._tree_loader = Loader(self, self.queries.update)
        self._evidence_loader = Loader(self, self._show)
        self._shown: str | None = None
        self._limit = _PAGE
        self._target: str | None = None

    def reload(self) -> None:
        """Read the tree and the selected query's statements."""
        self._tree_loader.request(partial(query_tree, self.graph))
        self._read_evidence()

    def go_to(self, node: Node) -> None:
        """Select a query, or a statement under a query that it answers."""
        if not isinstance(node, Statement):
            self.queries.select_key(node.id)
            self.columns.go(self.queries)
        elif node.answers:
            self._target = node.id
            self.queries.select_key(self._shown if self._shown in node.answers else node.answers[0])
            self.evidence.select_key(node.id)
            self._read_evidence()
            self.columns.go(self.evidence)
        elif quotes := statement_view(self.graph, node.id).quotes:
            app_of(self).push_screen(QuoteDialog(self.graph, quotes))
        else:
            self.post_message(ShowMessage(text(f"This statement answers no query: {node.text}")))

    @on(Moved, "#queries")
    def _query_moved(self) -> None:
        branch = self.queries.current
        self._about.describe(branch and branch.query.id, branch and query_details(branch))
        self._read_evidence()

    @on(FilterChanged, "#evidence")
    def _read_evidence(self) -> None:
        if not (branch := self.queries.current):
            self._show((None, Findings((), more=False)))
            return
        query, current = branch.query.id, self.evidence.current
        limit = self._limit if query == self._shown else _PAGE
        keep = self._target or (current and current.statement.id)
        read = partial(
            findings, self.graph, query, limit, words=self.evidence.filter_text, keep=keep
        )
        self._evidence_loader.request(lambda: (query, read()))

    def _show(self, read: tuple[str | None, Findings]) -> None:
        query, page = read
        if query != self._shown:
            self._shown, self._limit = query, _PAGE
            self.evidence.reset()
        if any(self._target in one.members for one in page.found):
            self._target = None
        branch = self.queries.current
        title = branch and branch.query.id == query and f"Evidence · {branch.query.text}"
        if title and title != self.evidence.heading:
            self.evidence.set_title(title)
        over = branch and branch.query.status not in ("pending", "searching")
        nothing = "No statement answers this query. `F` searches the stored documents for one."
        self.evidence.empty, self.evidence.more = nothing if over else _NO_EVIDENCE, page.more
        self.evidence.update(page.found)
        self._load_more()

    @on(Moved, "#evidence")
    def _statement_moved(self) -> None:
        current = self.evidence.current
        self.passage.empty = (
            "This statement was imported without a quote, so it cannot be verified."
            if current
            else "A statement's quote will be highlighted here, inside its source."
        )
        self.passage.show_quotes(current.quotes if current else ())
        self._load_more()

    def _load_more(self) -> None:
        """Load more statements before the cursor reaches the last one."""
        if self.evidence.more and self.evidence.cursor >= self._limit - _PAGE // 3:
            self._limit *= 2
            self._read_evidence()

    @on(Chosen)
    def _go_deeper(self) -> None:
        self.columns.action_pane(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable the query actions in the tree, and the statement actions elsewhere."""
        in_tree = self.columns.current is self.queries
        found = None if in_tree else self.evidence.current
        if action in ("reword", "skip", "deepen", "inspect"):
            return in_tree and self.queries.current is not None
        return {
            "add": in_tree,
            "verdict": bool(self.queries.current and self.queries.current.claim),
            "find": self.queries.current is not None,
            "reject": bool(found and not found.statement.rejected),
            "restore": bool(found and found.statement.rejected),
            "conflict": bool(found and found.conflicts),
            "next_quote": bool(found and len(found.quotes) > 1),
        }.get(action, True)

    def _ask(self, title: str, about: str, make: Callable[[str], str], value: str = "") -> None:
        def submit(words: str) -> None:
            if not words:
                raise UsageError("Type what to search for.")
            self._queued(make(words))

        app_of(self).push_screen(Prompt(title, submit, value=value, about=about))

    def _queued(self, query: str) -> None:
        self.queries.select_key(query)
        held = self.jobs.session.control.reviewing
        self.edited(
            "It is in the plan. `c` accepts that." if held else "It will be searched.", "search"
        )

    def action_add(self, under: bool = False) -> None:
        """Ask for a new query."""
        parent = self.queries.current.query if under and self.queries.current else None
        add = partial(self.query_editor.add_query, parent=parent and parent.id)
        self._ask(
            "Add a query",
            f"Under: {parent.text}" if parent else "What else should be searched?",
            add,
        )

    def action_reword(self) -> None:
        """Ask for a new wording of the query."""
        if branch := self.queries.current:
            reword = partial(self.query_editor.reword, branch.query.id)
            self._ask(
                "Reword the query", "It is searched in these words.", reword, branch.query.text
            )

    def action_skip(self) -> None:
        """Skip the query, or bring a skipped one back."""
        if branch := self.queries.current:
            self.query_editor.skip(branch.query.id)
            if branch.query.status == "skipped":
                self._queued(branch.query.id)
            else:
                self.edited("Skipped. `s` brings it back.")

    def action_deepen(self) -> None:
        """Add a child query that looks deeper into this one."""
        if branch := self.queries.current:
            self._queued(self.query_editor.deepen(branch.query.id))

    def action_inspect(self) -> None:
        """Show the query's details in full."""
        app_of(self).push_screen(DetailsDialog("This query", *self._about.all_items))

    def action_verdict(self) -> None:
        """Ask for the user's verdict on the claim that the query checks."""
        if claim := self.queries.current and self.queries.current.claim:
            app_of(self).push_screen(verdict_dialog(self.graph, claim, self.edited))

    def action_reject(self) -> None:
        """Set the statement aside."""
        if found := self.evidence.current:
            self.toggle_statement(found.statement)

    action_restore = action_reject

    def action_conflict(self) -> None:
        """Go to the statement's conflict."""
        if found := self.evidence.current:
            self.post_message(Jump(found.conflicts[0]))

    def action_next_quote(self) -> None:
        """Show the statement's next quote."""
        self.passage.action_cycle(1)

    def action_find(self) -> None:
        """Search the stored documents for evidence on the query."""
        if not (branch := self.queries.current):
            return

        def pin(hit: Quote) -> None:
            self._target = self.query_editor.pin(branch.query.id, hit.document, hit.start, hit.end)
            self.evidence.select_key(self._target)
            self.columns.go(self.evidence)
            self.edited("Pinned as evidence. Updating the report.")

        app_of(self).push_screen(Find(self.jobs.session, branch.query.text, pin))


TAB = ResearchTab

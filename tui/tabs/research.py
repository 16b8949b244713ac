"""The query tree, a query's statements, and a quote in its source."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from ...ontology.errors import UsageError
from ...ontology.records import Node, Statement
from ...store.views.findings import Findings, findings
from ...store.views.records import Quote
from ...store.views.statements import statement_view
from ...store.views.tree import query_tree
from ..feed import Feed
from ..messages import Jump, Say
from ..screens.dialogs import Prompt
from ..screens.find import Find
from ..screens.sheets import Page, Reading
from ..widgets import signs
from ..widgets.card import Note
from ..widgets.columns import Columns
from ..widgets.evidence import EvidenceRows
from ..widgets.owner import app_of
from ..widgets.passage import Passage
from ..widgets.queries import QueryTree, about
from ..widgets.rows import Chosen, Moved, Narrowed
from ..widgets.text import text
from ..work import Work
from .base import Tab

_PAGE = 30  # Statements that are read at a time.
_NO_EVIDENCE = "The statements that answer the selected query will appear here."


class ResearchTab(Tab):
    """Shows the work as it goes, and lets the user steer and correct it."""

    KEYS_TITLE = "Queries and evidence"
    LEGEND = [
        *signs.QUERY_STATUS.values(),
        signs.HALTED,
        *(signs.DISPUTED, signs.PINNED, signs.REJECTED, signs.UNVERIFIED),
    ]
    BINDINGS = [
        Binding("a", "add", "add", tooltip="Add a query"),
        Binding("A", "add(True)", "Add a query under this one", show=False),
        Binding("e", "reword", "reword", tooltip="Reword this query"),
        Binding("s", "skip", "skip", tooltip="Skip this query, or bring it back"),
        Binding("d", "deepen", "deepen", tooltip="Look deeper into this query"),
        Binding("i", "inspect", "Show all about this query", show=False),
        Binding("x", "reject", "reject", tooltip="Reject this statement"),
        Binding("x", "restore", "restore", tooltip="Restore a rejected statement"),
        Binding("v", "conflict", "conflict", tooltip="Go to this statement's conflict"),
        Binding("n", "next_quote", "next quote"),
        Binding("F", "find", "find", tooltip="Search the stored documents, and pin a passage"),
    ]

    def __init__(self, work: Work) -> None:
        super().__init__(work)
        self.queries = QueryTree(
            "Queries", "The queries will appear here as they are planned.", id="queries"
        )
        self.evidence = EvidenceRows("Evidence", _NO_EVIDENCE, id="evidence")
        self.passage = Passage(self.graph)
        self._about = Note(
            "This query", "Why it was added, and its score, will be shown here.", id="about"
        )
        panes = [self.queries, self.evidence, self.passage]
        self._columns = Columns(Vertical(self.queries, self._about), *panes[1:], panes=panes)
        self._tree_feed, self._evidence_feed = Feed(self, self.queries.show), Feed(self, self._show)
        self._shown: str | None = None
        self._limit = _PAGE
        self._sought: str | None = None

    def compose(self) -> ComposeResult:
        """Lay out the three panes."""
        yield self._columns

    def enter(self) -> None:
        """Take the focus."""
        self._columns.go()

    def reload(self) -> None:
        """Read the tree and the selected query's statements."""
        self._tree_feed.request(partial(query_tree, self.graph))
        self._read_evidence()

    def arrive(self, node: Node) -> None:
        """Select a query, or a statement under a query that it answers."""
        if not isinstance(node, Statement):
            self.queries.want(node.id)
            self._columns.go(self.queries)
        elif node.answers:
            self._sought = node.id
            self.queries.want(self._shown if self._shown in node.answers else node.answers[0])
            self.evidence.want(node.id)
            self._read_evidence()
            self._columns.go(self.evidence)
        elif quotes := statement_view(self.graph, node.id).quotes:
            app_of(self).push_screen(Reading(self.graph, quotes))
        else:
            self.post_message(Say(text(f"This statement answers no query: {node.text}")))

    @on(Moved, "#queries")
    def _query_moved(self) -> None:
        branch = self.queries.current
        self._about.describe(branch and branch.query.id, branch and about(branch))
        self._read_evidence()

    @on(Narrowed, "#evidence")
    def _read_evidence(self) -> None:
        if not (branch := self.queries.current):
            self._show((None, Findings((), more=False)))
            return
        query, current = branch.query.id, self.evidence.current
        limit = self._limit if query == self._shown else _PAGE
        keep = self._sought or (current and current.statement.id)
        read = partial(findings, self.graph, query, limit, words=self.evidence.words, keep=keep)
        self._evidence_feed.request(lambda: (query, read()))

    def _show(self, read: tuple[str | None, Findings]) -> None:
        query, page = read
        if query != self._shown:
            self._shown, self._limit = query, _PAGE
            self.evidence.start_over()
        if any(self._sought in one.members for one in page.found):
            self._sought = None
        branch = self.queries.current
        if branch and branch.query.id == query:
            self.evidence.entitle(f"Evidence · {branch.query.text}")
        over = branch and branch.query.status not in ("pending", "searching")
        nothing = "No statement answers this query. `F` searches the stored documents for one."
        self.evidence.empty, self.evidence.more = nothing if over else _NO_EVIDENCE, page.more
        self.evidence.show(page.found)
        self._read_on()

    @on(Moved, "#evidence")
    def _statement_moved(self) -> None:
        current = self.evidence.current
        self.passage.empty = (
            "This statement was imported without a quote, so it cannot be verified."
            if current
            else "A statement's quote will be highlighted here, inside its source."
        )
        self.passage.show_quotes(current.quotes if current else ())
        self._read_on()

    def _read_on(self) -> None:
        """Read more statements before the cursor reaches the last."""
        if self.evidence.more and self.evidence.cursor >= self._limit - _PAGE // 3:
            self._limit *= 2
            self._read_evidence()

    @on(Chosen)
    def _go_deeper(self) -> None:
        self._columns.action_pane(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer a query's keys in the tree, and a statement's beside it."""
        in_tree = self._columns.current is self.queries
        found = None if in_tree else self.evidence.current
        if action in ("reword", "skip", "deepen", "inspect"):
            return in_tree and self.queries.current is not None
        return {
            "add": in_tree,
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
        self.queries.want(query)
        held = self.work.session.control.reviewing
        self.edited(
            "It is in the plan. `c` accepts that." if held else "It will be searched.", "search"
        )

    def action_add(self, under: bool = False) -> None:
        """Ask for a new query."""
        parent = self.queries.current.query if under and self.queries.current else None
        add = partial(self.editor.add_query, parent=parent and parent.id)
        self._ask(
            "Add a query",
            f"Under: {parent.text}" if parent else "What else should be searched?",
            add,
        )

    def action_reword(self) -> None:
        """Ask for other words for the query."""
        if branch := self.queries.current:
            reword = partial(self.editor.reword, branch.query.id)
            self._ask(
                "Reword the query", "It is searched in these words.", reword, branch.query.text
            )

    def action_skip(self) -> None:
        """Drop the query."""
        if branch := self.queries.current:
            self.editor.skip(branch.query.id)
            if branch.query.status == "skipped":
                self._queued(branch.query.id)
            else:
                self.edited("Skipped. `s` brings it back.")

    def action_deepen(self) -> None:
        """Have the query looked into further."""
        if branch := self.queries.current:
            self._queued(self.editor.deepen(branch.query.id))

    def action_inspect(self) -> None:
        """Show the query's details in full."""
        app_of(self).push_screen(Page("This query", *self._about.everything))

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
        """Show the next source that says the same."""
        self.passage.action_turn(1)

    def action_find(self) -> None:
        """Search the stored documents for evidence on the query."""
        if not (branch := self.queries.current):
            return

        def pin(hit: Quote) -> None:
            self._sought = self.editor.pin(branch.query.id, hit.document, hit.start, hit.end)
            self.evidence.want(self._sought)
            self._columns.go(self.evidence)
            self.edited("Pinned as evidence. The report follows.")

        app_of(self).push_screen(Find(self.work.session, branch.query, pin))


TAB = ResearchTab

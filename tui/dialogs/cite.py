"""Chooses a statement or a passage for a sentence to cite."""

from collections.abc import Callable

from textual.binding import Binding

from ...agents.editing.citing import matching_statements, store_passage
from ...agents.session.session import Session
from ...store.views.records import Quote, StatementView
from ...store.views.report import SentenceView
from .find import Find, PassageRows


class _CitableRows(PassageRows):
    BINDINGS = [Binding("enter", "choose", "cite, or stop citing")]


class CiteDialog(Find):
    """Lists what is cited, then matching statements, then passages. `toggle` gets a statement."""

    ROWS = _CitableRows

    def __init__(
        self, session: Session, sentence: SentenceView, toggle: Callable[[str], object]
    ) -> None:
        super().__init__(session, sentence.text, self._toggle_hit)
        self._sentence, self._toggle = sentence, toggle
        self._statements: dict[str, StatementView] = {}

    def on_mount(self) -> None:
        """Start with what matches the sentence."""
        self.start_search(self._sentence.text)

    def search(self, words: str) -> list[Quote]:
        """Return each statement as its first quote, and the passages that are no statement yet."""
        cited = self._sentence.statements
        found = [*cited, *matching_statements(self._session.graph, words)]
        # Not `quotes`: the cells of a table begin with the same header or unit.
        statements = {one.said[0].id: one for one in reversed(found) if one.quotes}
        quotes = list(dict.fromkeys(one.said[0] for one in found if one.quotes))
        spans = {(one.document, one.start, one.end) for one in quotes}
        passages = [p for p in super().search(words) if (p.document, p.start, p.end) not in spans]
        self._statements |= statements
        self._hits.labels |= {
            q: "cited" if s in cited else "statement" for q, s in statements.items()
        }
        return [*quotes, *passages]

    def _toggle_hit(self, hit: Quote) -> None:
        known = self._statements.get(hit.id)
        self._toggle(known.id if known else store_passage(self._session.graph, hit))

"""The user's changes to the queries and their evidence. Each is saved at once."""

from ...ontology.errors import UsageError
from ...ontology.records import Conflict, Query, UserRequest
from ...store import GraphManager
from ...store.views.records import Quote
from ...store.views.sources import excerpt
from ...store.views.statements import statements_of
from ..inquiry import stored_pages
from .requests import checked_words

_MAX_HITS = 30
_USER_PRIORITY = 0.95


class QueryEditor:
    """Changes the queries as the user asks. What is left for the agents shows in `has_work`."""

    def __init__(self, graph: GraphManager) -> None:
        self._graph = graph

    def add_query(self, text: str, parent: str | None = None) -> str:
        """Add a query of the user's own."""
        return self._add(text, parent, "Added by you.")

    def reword(self, query: str, text: str) -> str:
        """Change a waiting query, or add the new words beside one that has been searched."""
        old = self._graph.require(query, Query)
        if old.status != "pending":
            reason = f"Your rewording of: {old.text}"
            return self._add(text, self._graph.parent_of(query), reason, beside=query)
        self._graph.update_node(query, text=checked_words(text, "query"))
        return query

    def skip(self, query: str) -> str:
        """Drop a query that has not been scored yet, or bring back one that was dropped."""
        status = self._graph.require(query, Query).status
        if status == "skipped":
            self._graph.update_node(query, status="pending", origin="user")
        elif status in ("pending", "searching"):
            self._graph.mark_query_status(query, "skipped")
        else:
            raise UsageError("This query has been searched. Reject its statements instead.")
        return query

    def deepen(self, query: str) -> str:
        """Add a child query on the name that recurs most in a query's statements."""
        from ..engines.offline.topics import recurring_names

        graph, own = self._graph, self._graph.require(query, Query)
        statements = [one for one in statements_of(graph, query) if one.usable]
        followed = (graph.require(one, Query).focus for one in own.parent_of)
        asked = " ".join(filter(None, [own.text, own.focus, *followed]))
        leads = recurring_names(statements, asked)
        leads += [name for one in statements for name in one.entities if name not in asked]
        if not leads:
            raise UsageError("Its statements give no lead to follow. Add a query under it instead.")
        reason = f"You asked to go deeper, into {leads[0]}."
        return self._add(own.text, query, reason, focus=leads[0])

    def research_conflict(self, conflict: str) -> str:
        """Add a child query that is aimed at a conflict."""
        stored = self._graph.require(conflict, Conflict)
        sides = ", ".join(side.label for side in self._graph.sides(conflict))
        reason = "You asked for more on this conflict."
        return self._add(stored.text, stored.query, reason, aims_at=conflict, focus=sides)

    def search_documents(self, words: str) -> list[Quote]:
        """Find the passages with any of these words, in the documents that the research holds."""
        from ..search.base import SearchQuery
        from ..search.ranking import rank
        from ..text.terms import terms

        wanted = set(terms(words))
        documents = {page: document for document, page in stored_pages(self._graph).items()}
        return [
            excerpt(self._graph, documents[one.page], one.start, one.end)
            for one in rank(list(documents), SearchQuery(checked_words(words, "search")), _MAX_HITS)
            if wanted.intersection(terms(one.text))
        ]

    def pin(self, query: str, document: str, start: int, end: int) -> str:
        """Make a passage evidence for a query, which the report will then cite."""
        from ..documents.passages import Passage
        from ..engines.offline.statements import statement_of
        from ..searcher.storing import reconsider

        graph, asked = self._graph, self._graph.require(query, Query)
        page = stored_pages(graph).get(document)
        if page is None or asked.status == "skipped":
            raise UsageError(
                "Nothing can be pinned from a distrusted source, or to a skipped query."
            )
        reading = statement_of(Passage(page, start, end), relevance=1)
        with graph.transaction():
            statement = graph.create_statement(
                reading.text,
                [graph.create_evidence(document, *span) for span in reading.spans],
                query=query,
                relevance=1,
                structure=reading.structure,
                speaker=reading.speaker,
                entities=reading.entities,
            )
            graph.update_node(statement, pinned=True)
            reconsider(graph, query, statement)
        return statement

    def _add(
        self,
        text: str,
        parent: str | None,
        reason: str,
        *,
        beside: str | None = None,
        aims_at: str | None = None,
        focus: str | None = None,
    ) -> str:
        graph, near = self._graph, parent or beside
        query = graph.create_query(
            self._request_of(near) if near else graph.requests()[0].id,
            checked_words(text, "query"),
            parent=parent,
            reason=reason,
            priority=_USER_PRIORITY,
            aims_at=aims_at,
            focus=focus,
        )
        if graph.require(query, Query).status not in ("pending", "searching", "skipped"):
            raise UsageError("That has been searched already. Try other words, or a refresh.")
        graph.update_node(query, origin="user")
        return self.skip(query) if graph.require(query, Query).status == "skipped" else query

    def _request_of(self, query: str) -> str:
        return self._graph.linking(UserRequest, "has_query", query)[0].id

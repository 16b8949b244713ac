"""Requests, queries and runs."""

from contextlib import suppress

from ...ontology.errors import GraphResearcherError
from ...ontology.node import Node
from ...ontology.records import (
    Analysis,
    Assessment,
    Conflict,
    Document,
    Entity,
    Evidence,
    Match,
    Query,
    Run,
    SearchRun,
    Side,
    Source,
    Statement,
    UserRequest,
)
from ...ontology.text import one_line
from ...ontology.values import QueryOrigin, QueryStatus
from .core import GraphCore


class QueryOperations(GraphCore):
    """The Graph Manager's operations on requests, queries and runs."""

    def requests(self) -> list[UserRequest]:
        """Return the first question, then its follow-ups."""
        return sorted(self.search_nodes(UserRequest), key=lambda request: request.position)

    def runs(self) -> list[Run]:
        """Return the runs, oldest first."""
        return sorted(self.search_nodes(Run), key=lambda run: run.position)

    def notices(self) -> tuple[str, ...]:
        """Return the notices of all runs, without repeats."""
        return tuple(dict.fromkeys(notice for run in self.runs() for notice in run.notices))

    def warnings(self) -> tuple[str, ...]:
        """Return the warnings of all runs, without repeats."""
        return tuple(dict.fromkeys(run.warning for run in self.runs() if run.warning))

    def interrupt_runs(self) -> None:
        """Mark the runs that are still recorded as running as interrupted."""
        with suppress(GraphResearcherError):  # On a full disk, the next opening does it.
            for run in self.search_nodes(Run, status="running"):
                self.update_node(run.id, status="interrupted")

    def queries(self, request: str | None = None) -> list[Query]:
        """Return the queries of one request or of all, in the order in which they were added."""
        ids = self.require(request, UserRequest).has_query if request else self.ids(Query)
        return sorted((self.require(one, Query) for one in ids), key=lambda q: (q.position, q.id))

    def create_user_request(
        self, question: str, *, draft: str | None = None, language: str | None = None
    ) -> str:
        """Add a question, or a draft to check, after the existing requests."""
        with self.transaction():
            position = self._next(UserRequest)
            return self.add_node(
                UserRequest(
                    id=self.mint("request", position),
                    question=one_line(question),
                    position=position,
                    draft=draft,
                    language=language,
                )
            )

    def create_query(
        self,
        request: str,
        text: str,
        *,
        parent: str | None = None,
        origin: QueryOrigin = "user",
        reason: str | None = None,
        priority: float = 0.5,
        aims_at: str | None = None,
        focus: str | None = None,
    ) -> str:
        """Add a pending query. The same words under the same parent give the same query."""
        text = one_line(text)
        focus = one_line(focus or "") or None
        query = self.mint(
            "query", request, parent, text.casefold(), aims_at, *filter(None, [focus])
        )
        with self.transaction() as writes:
            if not writes.class_of(query):
                self.add_node(
                    Query(
                        id=query,
                        text=text,
                        position=self._next(Query),
                        focus=focus,
                        origin=origin,
                        reason=reason,
                        priority=min(1.0, max(0.0, priority)),
                        aims_at=aims_at,
                    )
                )
            self.add_edge(request, "has_query", query)
            if parent:
                self.add_edge(parent, "parent_of", query)
        return query

    def get_pending_queries(self, request: str | None = None) -> list[Query]:
        """Return the queries that wait to be searched, the most urgent first."""
        pending = [row["query"] for row in self.select("pending-queries")]
        if request:
            own = set(self.require(request, UserRequest).has_query)
            pending = [one for one in pending if one in own]
        return [self.require(one, Query) for one in pending]

    def mark_query_status(self, query: str, status: QueryStatus) -> None:
        """Set a query's status."""
        self.update_node(self.require(query, Query).id, status=status)

    def parent_of(self, query: str) -> str | None:
        """Return the id of a query's parent."""
        return next((parent.id for parent in self.linking(Query, "parent_of", query)), None)

    def get_query_subgraph(self, query: str) -> list[Node]:
        """Return a query with its searches, statements, quotes, sources and conflicts."""
        root = self.require(query, Query)
        searches = [self.require(one, SearchRun) for one in root.searched_by]
        statements = self.linking(Statement, "answers", query)
        quotes = [self.require(one, Evidence) for s in statements for one in s.supported_by]
        documents = [self.require(quote.document, Document) for quote in quotes]
        conflicts = [self.require(one, Conflict) for s in statements for one in s.has_conflict]
        nodes: list[Node] = [root, *searches, *statements, *quotes, *documents, *conflicts]
        nodes += [
            *self.linking(Match, "query", query),
            *self.linking(Analysis, "resolves_gap", query),
        ]
        nodes += [self.require(one, Node) for quote in quotes for one in quote.selectors]
        nodes += [self.require(one, Entity) for s in statements for one in s.mentions]
        nodes += [self.require(one, Side) for conflict in conflicts for one in conflict.has_side]
        nodes += [self.require(one, Source) for search in searches for one in search.found_source]
        for document in {document.id for document in documents}:
            nodes += self.linking(Source, "has_document", document)
            nodes += self.linking(Assessment, "document", document)
        return list({node.id: node for node in nodes}.values())

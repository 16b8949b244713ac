"""The queries, statements and conflicts of one request."""

from dataclasses import dataclass

from ...ontology.records import Query, UserRequest
from ..graph import Graph
from .conflicts import ConflictView, worst_first
from .records import StatementView
from .statements import statements_of


@dataclass(frozen=True, kw_only=True)
class QueryContext:
    """A query with its usable statements, the most relevant first."""

    query: Query
    parent: str | None
    statements: tuple[StatementView, ...]
    conclusion: str | None


@dataclass(frozen=True, kw_only=True)
class ReportContext:
    """A request with its active queries, and the conflicts among their statements."""

    request: UserRequest
    queries: tuple[QueryContext, ...]
    conflicts: tuple[ConflictView, ...]

    @property
    def topics(self) -> tuple[QueryContext, ...]:
        """The released name of `queries`."""
        return self.queries


def report_context(graph: Graph, request: str) -> ReportContext:
    """Read a request's context. Skipped and duplicate queries are left out."""
    queries = graph.queries(request)
    parents = {child: query.id for query in queries for child in query.parent_of}
    active = tuple(
        QueryContext(
            query=query,
            parent=parents.get(query.id),
            statements=tuple(one for one in statements_of(graph, query.id) if one.usable),
            conclusion=analysis.text if (analysis := graph.analysis_of(query.id)) else None,
        )
        for query in queries
        if query.status != "skipped" and not query.duplicate_of
    )
    involved = {c for query in active for one in query.statements for c in one.conflicts}
    return ReportContext(
        request=graph.require(request, UserRequest),
        queries=active,
        conflicts=tuple(worst_first(graph, sorted(involved))),
    )

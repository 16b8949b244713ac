"""All that is known for one request."""

from dataclasses import dataclass

from ...ontology.records import Query, UserRequest
from ..manager import GraphManager
from .conflicts import ConflictView, conflict_views
from .records import StatementView
from .statements import statements_of


@dataclass(frozen=True, kw_only=True)
class TopicView:
    """A query with its usable statements, the most relevant first."""

    query: Query
    parent: str | None
    statements: tuple[StatementView, ...]
    conclusion: str | None


@dataclass(frozen=True, kw_only=True)
class ReportContext:
    """A request with its live queries, and the conflicts among their statements."""

    request: UserRequest
    topics: tuple[TopicView, ...]
    conflicts: tuple[ConflictView, ...]


def report_context(graph: GraphManager, request: str) -> ReportContext:
    """Read a request's context. Skipped and duplicate queries are left out."""
    queries = graph.queries(request)
    parents = {child: query.id for query in queries for child in query.parent_of}
    topics = tuple(
        TopicView(
            query=query,
            parent=parents.get(query.id),
            statements=tuple(one for one in statements_of(graph, query.id) if one.usable),
            conclusion=analysis.text if (analysis := graph.analysis_of(query.id)) else None,
        )
        for query in queries
        if query.status != "skipped" and not query.duplicate_of
    )
    touched = {c for topic in topics for one in topic.statements for c in one.conflicts}
    return ReportContext(
        request=graph.require(request, UserRequest),
        topics=topics,
        conflicts=tuple(one for one in conflict_views(graph) if one.id in touched),
    )

"""Adds proposed queries to a request."""

from collections.abc import Sequence

from ...ontology.values import QueryOrigin
from ...store import GraphManager
from ..engines.records import NewQuery
from ..text.questions import same_question


def find_query(graph: GraphManager, request: str, new: NewQuery) -> str | None:
    """Return the id of the request's query that asks the same, if it has one."""
    alike = (one for one in graph.queries(request) if one.focus == new.focus)
    return next((one.id for one in alike if same_question(new.text, one.text)), None)


def add_queries(
    graph: GraphManager,
    request: str,
    proposed: Sequence[NewQuery],
    origin: QueryOrigin,
    parent: str | None,
) -> list[str]:
    """Add the proposed queries that repeat none of the request's, and return their ids."""
    added: list[str] = []
    with graph.transaction():
        for new in proposed:
            if not new.text.strip() or find_query(graph, request, new):
                continue
            query = graph.create_query(
                request,
                new.text,
                parent=parent,
                origin=origin,
                reason=new.reason or None,
                priority=new.priority,
                aims_at=new.target,
                focus=new.focus,
            )
            graph.update_node(query, backends=new.backends, news=new.news)
            added.append(query)
    return added

"""Adds proposed queries to a request."""

from collections.abc import Sequence

from ...ontology.values import QueryOrigin
from ...store import GraphManager
from ..engines.records import NewQuery
from ..text.questions import same_question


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
            if new.text.strip() and not any(
                new.focus == old.focus and same_question(new.text, old.text)
                for old in graph.queries(request)
            ):
                added.append(
                    graph.create_query(
                        request,
                        new.text,
                        parent=parent,
                        origin=origin,
                        reason=new.reason or None,
                        priority=new.priority,
                        aims_at=new.target,
                        focus=new.focus,
                    )
                )
                graph.update_node(added[-1], backends=new.backends, news=new.news)
    return added

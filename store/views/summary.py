"""The summary that a list of researches shows."""

from ...ontology.records import Research, Source
from ...ontology.terms import URN
from ..folder import Summary
from ..graph import Graph
from .conflicts import conflict_views


def summarise(graph: Graph) -> Summary:
    """Return what a list of researches shows of this one."""
    research = graph.require(URN + graph.id, Research)
    requests, runs = graph.requests(), graph.runs()
    return Summary(
        id=graph.id,
        name=research.name,
        created=research.created.isoformat(timespec="microseconds"),
        question=requests[0].question if requests else "",
        status=runs[-1].status if runs else "done" if graph.sections() else "interrupted",
        engine=runs[-1].engine if runs else None,
        sources=len(graph.ids(Source)),
        open_conflicts=sum(conflict.open for conflict in conflict_views(graph)),
        format_version=research.format_version,
    )

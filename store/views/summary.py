"""A research in a few figures."""

from dataclasses import dataclass

from ...ontology.records import Research, Run, Source
from ...ontology.terms import URN
from ..folder import Summary
from ..manager import GraphManager
from .conflicts import conflict_views


@dataclass(frozen=True)
class Usage:
    """What all runs have used. The cost is None when it is unknown or no model was called."""

    model_calls: int
    input_tokens: int
    output_tokens: int
    searches: int
    cost_usd: float | None


def usage(runs: list[Run]) -> Usage:
    """Add up the runs' usage."""
    costs = [run.cost_usd for run in runs if run.model_calls]
    return Usage(
        model_calls=sum(run.model_calls for run in runs),
        input_tokens=sum(run.input_tokens for run in runs),
        output_tokens=sum(run.output_tokens for run in runs),
        searches=sum(run.searches for run in runs),
        cost_usd=round(sum(filter(None, costs)), 6) if costs and None not in costs else None,
    )


def summarise(graph: GraphManager) -> Summary:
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

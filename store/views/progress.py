"""The progress of a research."""

from dataclasses import dataclass

from ...ontology.records import Grid, Run
from ..folder import Summary
from ..graph import Graph
from ..usage import Usage, usage
from .summary import summarise


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A research's summary with its last run. `notices` are those of all runs."""

    summary: Summary
    run: Run | None
    usage: Usage
    notices: tuple[str, ...]
    has_grid: bool = False


def progress(graph: Graph) -> Progress:
    """Read the progress."""
    runs = graph.runs()
    return Progress(
        summary=summarise(graph),
        run=runs[-1] if runs else None,
        usage=usage(runs),
        notices=(*graph.warnings(), *graph.notices()),
        has_grid=bool(graph.ids(Grid)),
    )

"""The loop's steps for grids and timelines."""

import asyncio
import re

from ...store.views.grids import grid_views
from ..context import Context
from ..grid.filling import fill_grids
from ..grid.storing import cell_conflicts
from ..reporter.grid_summary import write_summary
from ..reporter.tables import renew_grid, renew_tables
from ..search.limits import read_question
from ..searcher.gathering import notify
from ..timeline.building import build_timelines
from ..timeline.storing import date_conflicts
from ..verifier.merging import link_copies
from ..verifier.table_conflicts import record_conflicts

_ASKS_FOR_TIMELINE = re.compile(
    r"\b(?:time ?line|chronology) (?:of|for) (?P<subject>[^?.,;]+)", re.IGNORECASE
)
_ONLY_A_TIMELINE = re.compile(
    r"(?:please )?(?:(?:give|show|write|make|build|draw up|what is|what's)(?: me)? )?(?:an? |the )?"
    rf"{_ASKS_FOR_TIMELINE.pattern}[?.]?",
    re.IGNORECASE,
)
_ASKS_FOR_GRID = re.compile(
    r"^(?:please )?(?:compare|contrast)\b|\bcomparison (?:of|between)\b|\bside by side\b"
    r"|^how (?:do|does|did) .+ compare\b"
    r"|^which (?:of (?:the|these|my) )?(?:papers|documents|files)\b",
    re.IGNORECASE,
)
_USE_COMPARE = (
    "For a table with a cited answer in each cell, use: graphresearcher compare --row THING "
    "--row THING --column QUESTION, or --each-document in place of the rows."
)


def plan_timeline(context: Context) -> None:
    """Take a request for nothing but a timeline as the `timeline` command would."""
    graph, request = context.graph, context.request
    asked = _ONLY_A_TIMELINE.fullmatch(read_question(request.question)[0])
    if asked and not (request.planned or request.draft or request.has_query):
        with graph.transaction():
            graph.create_timeline(request.id, asked["subject"])
            graph.update_node(request.id, planned=True)


async def research_tables(context: Context) -> None:
    """Fill the grid and build the timeline that the request has, or asks for in its words."""
    graph, request = context.graph, context.request
    # With a model, its plan has seen to this.
    if request.has_query and not (context.model or request.draft or context.run.kind == "refresh"):
        question = read_question(request.question)[0]
        if asked := _ASKS_FOR_TIMELINE.search(question):
            graph.create_timeline(request.id, asked["subject"])
        elif _ASKS_FOR_GRID.search(question):
            notify(context, _USE_COMPARE)
    await fill_grids(context)
    await build_timelines(context)


async def report_tables(context: Context) -> None:
    """Store their conflicts, and write their sections. A model adds a summary of a grid."""
    graph, run = context.graph, context.run
    if graph.grids() or graph.timelines():
        await asyncio.to_thread(link_copies, graph)
    record_conflicts(context, [*cell_conflicts(context), *date_conflicts(context)])
    for view in grid_views(graph):
        own = [cell for cell in view.cells if cell.cell.run == run.id]
        has_changed = any(run.kind != "refresh" or cell.before is not None for cell in own)
        if context.model and has_changed:
            renew_grid(graph, view, await write_summary(context, view))
        is_open = any(not cell.answers for cell in own)
        if is_open and run.stop_reason == "sufficient":
            graph.update_node(
                run.id, stop_reason="user" if context.control.stopping else "low_novelty"
            )
    renew_tables(graph)

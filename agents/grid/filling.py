"""Fills the cells that a run has yet to research, row by row. Each row is saved as it is done."""

import asyncio
from collections.abc import Sequence

from ...ontology.plurals import counted
from ...ontology.records import Grid, GridCell, GridRow
from ..context import Context
from ..search.base import SearchError
from ..together import together
from .ownership import Ownership
from .row_research import RowResearch
from .rows import Documents, add_found_rows, documents_of


async def fill_grids(context: Context) -> None:
    """Fill the grid of the run's request or, in a refresh, every grid."""
    run = context.run
    for grid in context.graph.grids():
        if run.kind == "refresh" or grid.request == run.request:
            await context.control.unless_stopped(_fill(context, grid))
            for row in context.graph.rows(grid.id) if context.control.stopping else ():
                _postpone(context, _due(context, row))


async def _fill(context: Context, grid: Grid) -> None:
    graph = context.graph
    documents: Documents = await documents_of(context, grid) if grid.each_document else {}
    await add_found_rows(context, grid)
    rows = graph.rows(grid.id)
    ownership = Ownership([row.label for row in rows if not row.url])
    due = {row: cells for row in rows if (cells := _due(context, row))}
    total, done = sum(map(len, due.values())), 0
    context.say("Orchestrator", f"{counted(total, 'cell')} to research")
    waits = context.model or context.online
    slots = asyncio.Semaphore(context.settings.concurrency if waits else 1)
    failures: list[Exception] = []
    failed_searches: list[SearchError] = []

    async def fill_row(row: GridRow) -> None:
        nonlocal done
        async with slots:
            await context.control.go_ahead()
            if failures:
                return
            try:
                await RowResearch(context, grid, row, ownership, documents).fill(due[row])
            except Exception as error:
                if not isinstance(error, SearchError) or error.fatal:
                    failures.append(error)
                    raise
                failed_searches.append(error)
                _postpone(context, due[row])
                return
        done += len(due[row])
        context.say("Searcher", f"{done} of {counted(total, 'cell')} done: {row.label}")

    await together(map(fill_row, due))
    if failed_searches and not done:
        raise failed_searches[0]


def _due(context: Context, row: GridRow) -> list[GridCell]:
    """Return a row's pending cells and, in a refresh, those that this run has not researched."""
    graph, again = context.graph, context.run.kind == "refresh"
    cells = (graph.cell(row.id, column.id) for column in graph.columns(row.grid))
    return [
        one for one in cells if one.status == "pending" or (again and one.run != context.run_id)
    ]


def _postpone(context: Context, cells: Sequence[GridCell]) -> None:
    """Mark cells as seen, so that no run starts just for them. The next one takes them up."""
    graph = context.graph
    with graph.transaction():
        for cell in cells:
            graph.update_node(graph.ensure_node(cell), run=context.run_id)

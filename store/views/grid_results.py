"""Reads the result's tables and timeline."""

from collections.abc import Iterable

from ..graph import Graph
from ..result import CellResult, EventResult, RowResult, TableResult
from .grids import CellView, grid_views
from .timelines import TimelineView


def table_results(graph: Graph) -> tuple[TableResult, ...]:
    """Return the grids."""
    return tuple(
        TableResult(
            title=view.grid.title,
            columns=tuple(column.text for column in view.columns),
            rows=tuple(
                RowResult(label=one.row.label, cells=tuple(map(_cell, one.cells)))
                for one in view.rows
            ),
        )
        for view in grid_views(graph)
    )


def event_results(timelines: Iterable[TimelineView]) -> tuple[EventResult, ...]:
    """Return the events of all timelines in order, the undated last."""
    events = [event for view in timelines for event in view.events]
    return tuple(
        EventResult(
            date=event.date,
            text=event.text,
            evidence=tuple(dict.fromkeys(quote.id for quote in event.quotes)),
            date_text=event.dating.date_text,
            conflict=event.conflict,
        )
        for event in sorted(events, key=lambda one: (one.date is None, one.date or ""))
    )


def _cell(cell: CellView) -> CellResult:
    return CellResult(
        text=cell.text,
        status=cell.status,
        evidence=tuple(dict.fromkeys(quote.id for quote in cell.quotes)),
        value=None if cell.figure is None else float(cell.figure),
        unit=cell.value.unit,
        conflict=cell.conflict,
        before=cell.before,
    )

"""Keeps the sections of grids and timelines in step with their statements."""

from collections.abc import Sequence

from ...ontology.records import Grid, ReportSection, Timeline
from ...ontology.text import one_line
from ...ontology.values import SectionRole
from ...store import GraphManager, Line
from ...store.views.grids import GridView, grid_views
from ...store.views.timelines import timeline_views
from ..grid.section import grid_section, record_cells
from ..timeline.section import record_events, timeline_section
from .outlining import SECTIONS
from .parts import stored_lines


def renew_tables(graph: GraphManager) -> None:
    """Write again each grid and timeline that has changed."""
    with graph.transaction():
        for grid in grid_views(graph):
            written = stored_lines(graph, _current(graph, _position(graph, grid.grid)))
            renew_grid(graph, grid, [line for line in written if line.block])
        for view in (one for one in timeline_views(graph) if one.timeline.run):
            record_events(graph, view)
            title, lines = timeline_section(graph, view)
            renew_section(graph, "timeline", _position(graph, view.timeline), title, lines)


def renew_grid(graph: GraphManager, view: GridView, reading: Sequence[Line]) -> None:
    """Write a grid's section with this reading, if anything in it has changed."""
    with graph.transaction():
        record_cells(graph, view)
        title, lines = grid_section(graph, view, reading)
        renew_section(graph, "grid", _position(graph, view.grid), title, lines)


def renew_section(
    graph: GraphManager,
    role: SectionRole,
    position: int,
    title: str,
    lines: Sequence[Line],
    conflicts: Sequence[str] = (),
) -> None:
    """Store a section that code writes, unless it would read and cite as it does."""
    current = _current(graph, position)
    sentences = graph.sentences(current) if current else []
    before = [(one.text, set(one.uses)) for one in sentences]
    if before != [(one_line(line.text), graph.with_quotes(line.uses)) for line in lines]:
        graph.create_report_section(
            title,
            position,
            lines,
            role=role,
            discloses=conflicts,
            written_under=[one.id for one in graph.rulings().values() if role == "disagreements"],
        )


def has_entries(graph: GraphManager, request: str) -> bool:
    """Say whether a request's grid or timeline gives an answer."""
    own = (one for one in (*graph.grids(), *graph.timelines()) if one.request == request)
    return any((section := _current(graph, _position(graph, one))) and section.uses for one in own)


def _current(graph: GraphManager, position: int) -> ReportSection | None:
    return next((one for one in graph.sections() if one.position == position), None)


def _position(graph: GraphManager, one: Grid | Timeline) -> int:
    """They come after their request's other sections."""
    return (graph.request_position(one) + 1) * SECTIONS - (2 if isinstance(one, Grid) else 1)

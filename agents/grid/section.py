"""A grid as a section of the report. Code writes its table, so a ruling changes that at once."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...ontology.records import UserRequest
from ...store import GraphManager, Line
from ...store.phrases import Phrasebook
from ...store.views.grids import CellView, GridView, answer_of


def grid_section(
    graph: GraphManager, view: GridView, summary: Sequence[Line]
) -> tuple[str, list[Line]]:
    """Return the title and the lines: the table, then what of its summary still holds."""
    request = graph.require(view.grid.request, UserRequest)
    say = Phrasebook(Path(__file__).with_name("phrases.toml"), request.language)
    title = say("title") if view.grid.title == request.question else view.grid.title
    if not view.rows:
        return title, [Line(say("no_rows"), kind="process")]
    head = [say("document" if view.grid.each_document else "item"), *(c.text for c in view.columns)]
    rows = [[Line(text, kind="process") for text in head]]
    rows += [
        [Line(one.row.label, kind="process"), *(_cell(cell, say) for cell in one.cells)]
        for one in view.rows
    ]
    lines = [
        replace(line, style="cell", row=row, column=column)
        for row, cells in enumerate(rows)
        for column, line in enumerate(cells)
    ]
    shown = {one for line in lines for one in line.uses}
    return title, [*lines, *(line for line in summary if shown.issuperset(line.uses))]


def record_cells(graph: GraphManager, view: GridView) -> None:
    """Repeat on each cell what it says now, for SPARQL."""
    for one in (cell for cell in view.cells if cell.status != "pending"):
        now = replace(
            one.cell,
            status=one.status,
            text=one.text or None,
            value=one.value.value,
            unit=one.value.unit,
        )
        if now != one.cell:
            graph.upsert_node(now)


def _cell(cell: CellView, say: Phrasebook) -> Line:
    if not cell.answers:
        return Line(say(cell.status), kind="process")
    is_quoted = all(answer_of(one) in one.quoted for one in cell.leading)
    return Line(
        cell.text,
        tuple(one.id for one in cell.leading),
        checked_by="verbatim" if is_quoted else None,
    )

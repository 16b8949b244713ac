"""The statement that answers a cell. It names its row and column, and so belongs to one cell."""

from collections.abc import Sequence
from dataclasses import replace

from ...ontology.layout import Span
from ...ontology.records import GridCell, GridColumn, GridRow
from ...ontology.structure import Structure
from ...store import GraphManager


def point_of(row: GridRow, column: GridColumn) -> str:
    """Return what a cell is about, such as "Acme, 2022 revenue"."""
    return f"{row.label}{':' if _is_question(column) else ','} {column.text}"


def create_answer(
    graph: GraphManager, cell: GridCell, document: str, spans: Sequence[Span], value: Structure
) -> str:
    """Store an answer with its quotes, and return the statement's id."""
    row, column = graph.require(cell.in_row, GridRow), graph.require(cell.in_column, GridColumn)
    return graph.create_statement(
        f"{point_of(row, column)}{'' if _is_question(column) else ':'} {value.value_text}",
        [graph.create_evidence(document, start, end) for start, end in spans],
        structure=replace(value, subject=row.label, attribute=column.text),
        entities=() if row.url else (row.label,),
    )


def _is_question(column: GridColumn) -> bool:
    return column.text.endswith(("?", "？"))

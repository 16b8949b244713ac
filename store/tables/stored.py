"""What a stored document's layout says about a quote: its place, and its table."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from ...ontology.layout import Layout, Table, read_layout
from ...ontology.records import Document
from ...ontology.text import one_line

if TYPE_CHECKING:
    from .grid import Cell, Grid

_LONGEST_LABEL = 200


@dataclass(frozen=True)
class TableView:
    """A table to show, with the row and column of a quote in `rows`.

    Attributes:
        unit: Words outside the table that give its unit.
        left_out: How many rows of a long table are not in `rows`.
    """

    caption: str
    unit: str
    header_rows: int
    header_columns: int
    rows: tuple[tuple[str, ...], ...]
    marked: tuple[int, int]
    left_out: int


def _reader(text: str, table: Table) -> Grid:
    from .grid import grid_of  # Late, since most quotes are in no table.

    return grid_of(text, table)


def _grid(document: Document, offset: int) -> Grid | None:
    table = read_layout(document.layout).table_at(offset)
    return _reader(document.text, table) if table else None


def cell_of(document: Document, start: int, end: int) -> Cell | None:
    """Return the cell that a quote is the whole of, unless that is a header."""
    grid = _grid(document, start)
    cell = grid.cell_at(start) if grid else None
    return (
        cell
        if cell and (cell.row or cell.column) and (cell.start, cell.end) == (start, end)
        else None
    )


def has_cell(text: str, layout: Layout, written: str, statement: str) -> bool:
    """Say whether any table of a text has a cell that is written so and makes this statement."""
    for table in layout.tables:
        at = table.start
        while at := text.find(f"| {written} |", at, table.end) + 1:
            cell = _reader(text, table).cell_at(at + 1)
            if cell and cell.statement == statement:
                return True
    return False


def labels_above(text: str, layout: Layout, offset: int) -> tuple[str, ...]:
    """Return the nearest heading above an offset, and the caption of its table."""
    table = layout.table_at(offset)
    spans = [(one.start, one.end) for one in layout.headings_above(offset)[-1:]]
    spans += [table.caption] if table and table.caption else []
    labels = (one_line(text[start:end]).rstrip(":") for start, end in spans)
    return tuple(dict.fromkeys(one for one in labels if len(one) <= _LONGEST_LABEL))


def place_of(document: Document, offset: int) -> str:
    """Name an offset's slide, message, or sheet and cell; nothing if it has none."""
    name = read_layout(document.layout).place_at(offset).name
    grid = _grid(document, offset)
    if not grid or not grid.table.rows:
        return name
    row, column = grid.position(offset)
    index, number = max((pair for pair in grid.table.rows if pair[0] <= row), default=(0, 1))
    letters, count = "", sum(grid.table.columns[column : column + 1])
    while count > 0:
        count, letter = divmod(count - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return ", ".join(filter(None, (name, f"cell {letters}{number + row - index}")))


def table_of(document: Document, offset: int, around: int = 12) -> TableView | None:
    """Return the table at an offset: its headers, and `around` rows on each side of that one."""
    grid = _grid(document, offset)
    if grid is None:
        return None
    table, text = grid.table, document.text
    row, column = grid.position(offset)
    first = max(len(grid.head), row - around)
    start = text.rfind("\n", 0, offset) + 1 if row >= first else grid.body
    for _ in range(row - first):
        start = text.rfind("\n", 0, start - 1) + 1
    rows = [*grid.head, *islice(grid.rows(start), max(row - first, 0) + around + 1)]
    return TableView(
        caption=text[slice(*table.caption)] if table.caption else "",
        unit=text[slice(*table.unit)] if table.unit else "",
        header_rows=len(grid.head),
        header_columns=table.header_columns,
        rows=tuple(tuple(entry.text for entry in one) for one in rows),
        marked=(row if row < len(grid.head) else row - first + len(grid.head), column),
        left_out=text.count("\n", table.start, table.end) + 1 - len(rows),
    )

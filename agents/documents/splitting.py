"""Splits a grid that holds several tables, so that no cell is read under another's headers."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...store.tables.units import is_figure
from .parts import Merged, Rows

Row = Sequence[str]

_PERIOD = re.compile(r"(?:[^\W\d]+\.? ){0,4}(?:\d\d?,? )?(?:[^\W\d]+ ?)?(?:19|20)\d\d")
_SAMPLE = 50


def split_tables(grid: Rows) -> Iterator[Rows]:
    """Yield the tables that stand above one another and, in a sheet, side by side."""
    for top, bottom in pairwise([0, *_new_tables(grid), len(grid.cells)]):
        table = Rows(
            grid.cells[top:bottom], 0 if top else grid.header_rows, grid.numbers[top:bottom]
        )
        edge = _second_table(table.cells) if table.numbers else None
        if edge is None:
            yield table
            continue
        left = [row[:edge] for row in table.cells]
        right = [[*[""] * edge, *row[edge:]] for row in table.cells]  # Cells keep their columns.
        for cells in (left, right):
            yield from split_tables(table._replace(cells=cells))


def _own(row: Row) -> list[str]:
    return [cell for cell in row if cell and not isinstance(cell, Merged)]


def _new_tables(grid: Rows) -> Iterator[int]:
    rows, numbers = grid.cells, grid.numbers
    filled = [at for at, row in enumerate(rows) if any(row)]
    top: list[str] = []
    last: Row | None = None  # The last row with figures.
    for index, at in enumerate(filled):
        own = _own(rows[at])
        before = filled[index - 1]
        after_gap = bool(numbers and index) and numbers[at] - numbers[before] > 1
        if any(map(is_figure, own[1:])):
            last = rows[at]
        elif last and _names_periods(rows[at], last):
            # Years where there were amounts: with the lone titles above, a new table begins.
            yield before if len(_own(rows[before])) == 1 and not after_gap else at
            last, top = None, []
        elif after_gap:
            first = next(
                (rows[n] for n in filled[index : index + 4] if len(_own(rows[n])) > 1), None
            )
            if first and _is_new_header(first, last, top):
                yield at
                last, top = None, []
        top = top if len(top) >= len(own) else own


def _names_periods(row: Row, last: Row) -> bool:
    """Say whether a row has only years or dates where the row before has amounts."""
    under = [cell for cell, above in zip(row, last, strict=False) if cell and is_figure(above)]
    is_labelled = bool(row[0]) and all(map(str.isdecimal, under))  # Such as "Founded".
    return len(set(under)) > 1 and not is_labelled and all(map(_PERIOD.fullmatch, under))


def _is_new_header(row: Row, last: Row | None, widest: Row) -> bool:
    """After an empty row, tell a header from one more row of the same table."""
    if any(map(is_figure, _own(row)[1:])):
        return False
    if len(_own(row)) > len(widest) > 1:
        return True
    under = [cell for cell, above in zip(row, last or (), strict=False) if is_figure(above)]
    return any(under) and all(len(cell) > 3 for cell in under if cell)


def _second_table(rows: Sequence[Row]) -> int | None:
    """Return the first column of labels that follows an empty one and two or more full ones."""
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    for at, (left, right) in enumerate(pairwise(used)):
        if right - left > 1 and at > 0 and right + 1 in used:
            labels = [row[right] for row in rows[:_SAMPLE] if right < len(row) and row[right]]
            before = [row[left] for row in rows[:_SAMPLE] if left < len(row)]
            if len(labels) > 1 and not any(map(is_figure, labels)) and any(map(is_figure, before)):
                return right
    return None

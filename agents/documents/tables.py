"""Tidies a table as a file has it, and finds the rows and columns that head it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from ...store.tables.units import is_figure, read_amount, read_unit, without_unit
from .errors import MAX_CELLS, Unreadable
from .parts import Merged, Rows, Text

Row = Sequence[str]

_OPENER = re.compile(r"[A-Z]{0,3}[$€£¥]\(?|\(")
_CLOSER = re.compile(r"\)?%?\)?")
_MOST_HEADER_ROWS = 6
_MOST_HEADER_COLUMNS = 3
_LONGEST_LABEL = 60
_SAMPLE = 200
_WIDEST_SPAN = 200


def spread(rows: Iterable[Iterable[tuple[str, int, int]]]) -> list[list[str]]:
    """Lay out cells given as text, rows spanned and columns spanned, as HTML gives them."""
    grid: list[list[str]] = []
    hanging: dict[int, tuple[str, int]] = {}
    count = 0
    for row in rows:
        placed = {column: text for column, (text, _) in hanging.items()}
        hanging = {at: (text, left - 1) for at, (text, left) in hanging.items() if left > 1}
        column = 0
        for text, down, across in row:
            for step in range(min(max(across, 1), _WIDEST_SPAN)):
                while column in placed:
                    column += 1
                placed[column] = Merged(text) if step else text
                if down > 1:
                    hanging[column] = (placed[column], down - 1)
        grid.append([placed.get(at, "") for at in range(max(placed, default=-1) + 1)])
        check_cells(count := count + len(grid[-1]))
    return grid


def check_cells(count: int) -> None:
    """Refuse a table with too many cells."""
    if count > MAX_CELLS:
        raise Unreadable(f"it has over {MAX_CELLS:,} cells, which is the limit: split it")


def tidied(table: Rows) -> tuple[list[Text], Rows, list[int]]:
    """Return the lines above a table's headers, the table, and the columns that it keeps.

    Empty rows and columns go, and so do those that only hold a currency sign or a bracket.
    """
    kept = [at for at, row in enumerate(table.cells) if any(row)]
    width = max((len(table.cells[at]) for at in kept), default=0)
    check_cells(width * len(kept))
    empty = next(
        (n for n in range(width) if any(any(table.cells[at][n : n + 1]) for at in kept)), 0
    )
    width -= empty
    rows = [_padded(table.cells[at][empty:], width, join=not table.numbers) for at in kept]
    titles = (dict.fromkeys(filter(None, row)) for row in takewhile(_is_title, rows))
    above = [Text(" ".join(cells), "caption") for cells in titles]
    rows, kept = rows[len(above) :], kept[len(above) :]
    used = (column for column in range(width) if any(row[column] for row in rows))
    columns = list(used) if table.numbers else _columns(rows, width)
    rows = [[_first(row[a:b]) for a, b in pairwise([*columns, width])] for row in rows]
    declared = sum(at < table.header_rows for at in kept)
    numbers = [table.numbers[at] for at in kept] if table.numbers else ()
    return above, Rows(rows, header_rows(rows, declared), numbers), [empty + at for at in columns]


def _first(cells: Row) -> str:
    return cells[0] if len(cells) == 1 else next(filter(None, cells), "")


def _padded(row: Row, width: int, *, join: bool) -> list[str]:
    """Pad a row to a width. With `join`, a lone currency sign or bracket joins its figure."""
    cells = [*row, *[""] * (width - len(row))]
    own = [at for at, cell in enumerate(cells) if cell and not isinstance(cell, Merged)]
    if len(own) == 1 and own[0] == 0:
        return [cells[0], *[""] * (width - 1)]
    for left, right in pairwise(own) if join else ():
        one, other = cells[left], cells[right]
        if _OPENER.fullmatch(one) and (read_amount(other.strip("(")) or len(other) == 1):
            cells[left:right] = [""] * (right - left)
            cells[right] = one + other
        elif _CLOSER.fullmatch(other) and read_amount(one + other):
            cells[left], cells[right] = one + other, ""
    return cells


def _is_title(row: Row) -> bool:
    """Tell a title or note from a header that spans the columns, which leaves the corner free."""
    is_field = row[0].endswith(":") and len(row) > 2 and not any(row[2:])
    return is_field or bool(row[0]) and not any(row[1:])


def _columns(rows: Sequence[Row], width: int) -> list[int]:
    """Return the first of each run of columns in which no row has two different cells."""
    starts: list[int] = []
    held: dict[int, str] = {}
    for column in range(width):
        cells = {at: row[column] for at, row in enumerate(rows) if row[column]}
        own = {at: cell for at, cell in cells.items() if not isinstance(cell, Merged)}
        # Beside the labels, a column may only hold more labels, which are indented.
        has_values = len(starts) == 1 and (0 in own or any(map(is_figure, own.values())))
        has_header = 0 in own and not any(map(is_figure, held.values()))
        is_new = has_values or has_header or not held.keys().isdisjoint(own)
        if cells and (is_new or not starts):
            starts.append(column)
            held = {}
        held |= cells
    return starts


def header_rows(rows: Sequence[Row], declared: int) -> int:
    """Count the rows that head the columns. Files mark too few, or none."""
    if len(rows) < 2:
        return 0
    first = rows[0]
    figures = [cell for cell in first[1:] if is_figure(cell)]
    if figures and first[0] and not (declared and all(map(str.isdecimal, figures))):
        return 0
    if len(first) == 2 and not declared and first[0] and not _heads_its_column(rows):
        return 0  # Names with their values, as in a form.
    count = 1
    while count < min(len(rows) - 1, _MOST_HEADER_ROWS):
        if count >= declared and not _continues_header(rows[count - 1], rows[count]):
            break
        count += 1
    return count


def _heads_its_column(rows: Sequence[Row]) -> bool:
    values = [row[1] for row in rows[1:_SAMPLE] if row[1]]
    return not rows[0][0].endswith(":") and all(any(map(str.isdigit, one)) for one in values)


def _continues_header(above: Row, row: Row) -> bool:
    is_unit = bool(row[0]) and not without_unit(row[0])
    if any(map(is_figure, row[1:])) or not (any(row[1:]) or is_unit):
        return False
    is_partial = not all(above[1:]) or any(a == b for a, b in pairwise(above[1:]))
    all_units = all(read_unit(cell) for cell in row[1:] if cell)
    return is_partial or is_unit or all_units or row[0] in ("", above[0])


def header_columns(body: Sequence[Row]) -> int:
    """Count the columns that name a row: the short texts and dates before its first figure.

    It is 0 if the figures come first, and a row is then named by its texts, wherever they are.
    """
    columns = [[cell for cell in column if cell] for column in zip(*body[:_SAMPLE], strict=True)]
    if len(columns) < 2 or _are_figures(columns[0]) and not _counts_rows(columns[0]):
        return 0
    labels = 1
    for column in columns[1 : min(len(columns) - 1, _MOST_HEADER_COLUMNS)]:
        if _are_figures(column) or max(map(len, column), default=0) > _LONGEST_LABEL:
            break
        labels += 1
    if any(map(_are_figures, columns[labels:])):
        return labels
    is_name = len(set(columns[0])) == len(columns[0]) and not _are_figures(columns[0])
    return 1 if is_name else min(labels, 2)


def _counts_rows(cells: Row) -> bool:
    numbers = [int(cell.rstrip(".")) for cell in cells if re.fullmatch(r"\d{1,9}\.?", cell)]
    return len(numbers) == len(cells) and all(b == a + 1 for a, b in pairwise(numbers))


def _are_figures(cells: Row) -> bool:
    written = [cell for cell in cells if any(map(str.isalnum, cell))]
    return 2 * sum(map(is_figure, written)) >= len(written)


def lines(rows: Iterable[Row]) -> Iterator[str]:
    """Yield each row as it is stored. A bar within a cell becomes a broken bar."""
    return (f"| {' | '.join(cell.replace('|', '¦') for cell in row)} |" for row in rows)

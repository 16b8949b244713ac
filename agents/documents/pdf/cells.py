"""Turns the printed lines of a table into rows and cells, with or without rules between them."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import groupby, takewhile

from ....store.tables.units import is_figure
from ..parts import Rows
from .bands import Band, Column, columns_of, nearest, overlapped
from .headers import header_row
from .lines import Line, Rule

_MOST_HEADER_LINES = 9
_MEASURED = re.compile(r"\d{1,3}(?:[.,]\d+)* ?[a-z]+")
_FILLED = 0.3


def table_rows(bands: Sequence[Band], rules: Sequence[Rule]) -> list[Line | Rows]:
    """Return the tables in a region, from the top down, or nothing if it has no columns."""
    tables: list[Line | Rows] = []
    for part in _stacked(bands):
        first = next((at for at, band in enumerate(part) if band.has_figures), 0)
        head = list(part[: first if first <= _MOST_HEADER_LINES else 0])
        columns = columns_of([band for band in part[len(head) :] if band.is_row])
        if len(columns) < 2:
            return []
        # Lines of the first column alone, below the headers, name a group or begin a long label.
        while head and not head[-1].is_row and nearest(columns, head[-1].pieces[0]) == 0:
            head = head[:-1]
        while head and not head[0].is_row and nearest(columns, head[0].pieces[0]) == 0:
            tables += head[0].lines  # Text between two tables.
            head, part = head[1:], part[1:]
        head = list(takewhile(lambda band, known=columns: not _has_values(band, known), head))
        if not _is_header(head, columns):
            head = []
        columns = _with_empty_columns(columns, head)
        body = part[len(head) :]
        rows = _ruled(body, columns, rules) or _unruled(body, columns)
        if not any(band.has_figures for band in part) and not _is_regular(part, columns):
            return []
        if sum(bool(cell) for row in rows for cell in row) < _FILLED * len(rows) * len(columns):
            return []  # The labels of a chart.
        tables.append(Rows([header_row(head, columns, rules), *rows], 1) if head else Rows(rows))
    return tables


def _stacked(bands: Sequence[Band]) -> list[Sequence[Band]]:
    """Split a region where, after figures and a gap, the headers of another table begin."""
    parts: list[list[Band]] = [[]]
    for band in bands:
        above = parts[-1]
        is_header = band.is_row and not band.has_figures and any(one.has_figures for one in above)
        if is_header and all(any(map(str.isalnum, piece.text)) for piece in band.pieces):
            last = max(at for at, one in enumerate(above) if one.is_row)
            following = [*above[last + 1 :], band][0]
            later = any(one.has_figures and one.bottom < band.bottom for one in bands)
            if later and above[last].bottom - following.bottom > 1.9 * band.size:
                parts[-1:] = [above[: last + 1], above[last + 1 :]]
        parts[-1].append(band)
    return list(parts)


def _has_values(band: Band, columns: Sequence[Column]) -> bool:
    """Say whether a line is a label with values such as "11.3 years", and so no header."""
    values = (_MEASURED.fullmatch(piece.text) for piece in band.pieces[1:])
    return nearest(columns, band.pieces[0]) == 0 and any(values)


def _is_header(head: Sequence[Band], columns: Sequence[Column]) -> bool:
    """Tell the lines of a header from rows of text above the first row with a figure."""
    return sum(band.is_row and nearest(columns, band.pieces[0]) == 0 for band in head) < 3


def _is_regular(bands: Sequence[Band], columns: Sequence[Column]) -> bool:
    """Say whether text without figures lines up well enough to be a table."""
    pieces = [piece for band in bands for piece in band.pieces]
    fitting = sum(len(overlapped(columns, piece.left, piece.right)) == 1 for piece in pieces)
    return sum(band.is_row for band in bands) > 2 and fitting > 0.9 * len(pieces)


def _with_empty_columns(columns: list[Column], head: Sequence[Band]) -> list[Column]:
    """Add a column for each header of the lowest line that no column is left for."""
    pieces = head[-1].pieces if head else ()
    taken = {at for piece in pieces for at in overlapped(columns, piece.left, piece.right)}
    alone = (one for one in pieces if not overlapped(columns, one.left, one.right))
    return sorted([*columns, *(one[1:] for one in alone if nearest(columns, one) in taken)])


def _cells(bands: Sequence[Band], columns: Sequence[Column]) -> list[str]:
    cells: list[list[str]] = [[] for _ in columns]
    for band in bands:
        for piece in band.pieces:
            cells[nearest(columns, piece)].append(piece.text)
    return [" ".join(words) for words in cells]


def _ruled(
    body: Sequence[Band], columns: Sequence[Column], rules: Sequence[Rule]
) -> list[list[str]]:
    """Return the rows between rules, if the table has a rule under every row."""
    first, last = columns[0], columns[-1]
    heights = sorted(one.height for one in rules if one.left < first[1] and one.right > last[0])
    rows = [list(row) for _, row in groupby(body, lambda b: bisect(heights, b.bottom + b.size / 2))]
    for row in rows:
        figures = [nearest(columns, p) for band in row for p in band.pieces if is_figure(p.text)]
        if len(figures) > len(set(figures)) or row[0].text.endswith(":") and len(row) > 1:
            return []
    return [_cells(row, columns) for row in rows] if len(rows) > 2 else []


def _unruled(body: Sequence[Band], columns: Sequence[Column]) -> list[list[str]]:
    """Return a row for each line, but for the lines that carry on a wrapped cell."""
    rows: list[list[Band]] = []
    for at, band in enumerate(body):
        last = body[at - 1]
        is_close = at > 0 and last.bottom - band.bottom < 1.5 * band.size
        has_label = nearest(columns, band.pieces[0]) == 0
        label_runs_on = not any(one.is_row for one in rows[-1]) if rows else False
        if label_runs_on and not last.text.endswith(":"):
            is_full = last.right + 0.5 * band.size * len(band.text.split()[0]) > columns[0][1]
            is_wrapped = not has_label or band.text[0].islower() or is_full and len(last.text) > 40
        else:
            is_wrapped = (
                not band.has_figures
                and not is_figure(band.text)
                and (not has_label or band.text[0].islower() and not band.is_row)
            )
        if is_close and is_wrapped:
            rows[-1].append(band)
        else:
            rows.append([band])
    return [_cells(row, columns) for row in rows]

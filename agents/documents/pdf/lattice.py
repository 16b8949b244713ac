"""Tables whose cells are boxed in by rules. Where a rule is missing, cells are merged."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ....store.tables.units import is_figure
from ..parts import Merged, Rows
from .bands import Band, Column, bands_of, overlapped, stands_over
from .headers import header_row
from .lines import Line, PrintedPage, Rule

_NEAR = 3
_MOST_RULES = 400  # More are a chart or a map.
_FILLED = 0.3
_MOST_HEADER_LINES = 5

Slot = tuple[int, int]


def boxed_tables(page: PrintedPage) -> Iterator[tuple[list[Line], Rows]]:
    """Yield each boxed table with the lines that it takes the place of."""
    if len(page.rules) + len(page.vertical_rules) > _MOST_RULES:
        return
    for across, down in _connected(page.rules, page.vertical_rules):
        xs = _distinct([one.height for one in down], [x for one in across for x in one[:2]])
        ys = _distinct([one.height for one in across], [y for one in down for y in one[:2]])
        lines = [
            line
            for line in page.lines
            if xs[0] - _NEAR < line.left
            and line.right < xs[-1] + _NEAR
            and ys[0] < line.bottom + line.size / 2 < ys[-1]
        ]
        if len(xs) > 2 and len(ys) > 2 and (rows := _rows(lines, xs, ys, across, down)):
            columns = list(pairwise(xs))
            head = _headers_above(page, columns, ys[-1]) if _lacks_headers(rows) else []
            if head:
                lines += [line for band in head for line in band.lines]
                yield lines, Rows([header_row(head, columns, page.rules), *rows], 1)
            else:
                yield lines, Rows(rows)


def _lacks_headers(rows: Sequence[Sequence[str]]) -> bool:
    """Say whether the first row with values, below any label of a group, has figures."""
    values = ([cell for cell in row[1:] if cell and not isinstance(cell, Merged)] for row in rows)
    return any(map(is_figure, next(filter(None, values), ())))


def _headers_above(page: PrintedPage, columns: Sequence[Column], top: float) -> list[Band]:
    """Return the lines directly above a box that line up with its columns, from the top down."""
    left, right = columns[0][0], columns[-1][1]
    above = [
        one for one in page.lines if one.bottom > top and left < one.right and one.left < right
    ]
    head: list[Band] = []
    for band in bands_of(sorted(above, key=lambda line: line.bottom))[:_MOST_HEADER_LINES]:
        rise = band.bottom - (head[0].bottom + head[0].size if head else top)
        if head:
            fits = band.left > columns[0][1] - _NEAR
        else:
            spans = (
                overlapped(columns, one.left + _NEAR, one.right - _NEAR) for one in band.pieces
            )
            fits = stands_over(band, columns) and all(len(span) < 2 for span in spans)
        if rise > 1.2 * band.size or band.has_figures or band.is_form or not fits:
            break
        head.insert(0, band)
    return head


def _connected(across: Sequence[Rule], down: Sequence[Rule]) -> list[tuple[set[Rule], set[Rule]]]:
    """Group the rules that meet, directly or through others."""
    groups: list[tuple[set[Rule], set[Rule]]] = []
    for vertical in down:
        met = {
            one
            for one in across
            if _reaches(one, vertical.height) and _reaches(vertical, one.height)
        }
        joined = [group for group in groups if group[0] & met]
        groups = [group for group in groups if not group[0] & met]
        vertical_rules = {vertical}.union(*(group[1] for group in joined))
        groups += [(met.union(*(group[0] for group in joined)), vertical_rules)] if met else []
    return groups


def _reaches(rule: Rule, point: float) -> bool:
    return rule.left - _NEAR < point < rule.right + _NEAR


def _distinct(rules: Sequence[float], ends: Sequence[float]) -> list[float]:
    """Return the edges in order. A table may be open at its sides, and a rule may be doubled."""
    edges = sorted([*rules, min(ends), max(ends)])
    return [edges[0], *(edge for before, edge in pairwise(edges) if edge - before > _NEAR)]


def _is_ruled(rules: set[Rule], height: float, start: float, end: float) -> bool:
    middle = (start + end) / 2
    return any(abs(one.height - height) <= _NEAR and one.left < middle < one.right for one in rules)


def _rows(
    lines: Sequence[Line], xs: list[float], ys: list[float], across: set[Rule], down: set[Rule]
) -> list[list[str]]:
    """Return the rows, or nothing if the rules do not part the table's values."""
    rows, columns = range(len(ys) - 2, -1, -1), range(len(xs) - 1)
    first: dict[Slot, Slot] = {}  # For each slot, the top left one of its cell.
    for row in rows:
        for column in columns:
            if column and not _is_ruled(down, xs[column], *ys[row : row + 2]):
                first[row, column] = first[row, column - 1]
            elif row != rows[0] and not _is_ruled(across, ys[row + 1], *xs[column : column + 2]):
                first[row, column] = first[row + 1, column]
            else:
                first[row, column] = row, column
    words: dict[Slot, list[str]] = {}
    for line in sorted(lines, key=lambda line: (-round(line.bottom), line.left)):
        row = bisect(ys, line.bottom + line.size / 2) - 1
        for piece in line.pieces:
            column = min(max(bisect(xs, piece.middle) - 1, 0), columns[-1])
            text = piece.text + "-" * (line.hyphenated and piece == line.pieces[-1])
            words.setdefault(first[row, column], []).append(text)
    # A frame around a table, or around one of its columns, leaves several values in one box.
    is_crowded = any(sum(map(is_figure, own)) > 1 for own in words.values()) or any(
        is_figure(b.text) and bisect(xs, a.middle) == bisect(xs, b.middle)
        for line in lines
        for a, b in pairwise(line.pieces)
    )
    if is_crowded or len(words) < max(4, _FILLED * len(set(first.values()))):
        return []

    def text_at(row: int, column: int) -> str:
        text = " ".join(words.get(first[row, column], ()))
        return text if first[row, column][1] == column else Merged(text)

    return [[text_at(row, column) for column in columns] for row in rows]

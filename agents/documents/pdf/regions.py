"""Finds the parts of a page that are set in columns: tables, and prose drawn row by row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..parts import Rows
from .bands import Band, bands_of, columns_of, nearest, stands_over
from .cells import table_rows
from .lattice import boxed_tables
from .lines import Line, PrintedPage

_MOST_LINES_BETWEEN_ROWS = 6
_MOST_HEADER_LINES = 5


def arrange(page: PrintedPage) -> list[Line | Rows]:
    """Return a page's lines in reading order, with each table in place of its lines."""
    replaced: dict[Line, Sequence[Line | Rows]] = {}

    def put(items: Sequence[Line | Rows], lines: Sequence[Line]) -> None:
        replaced.update(dict.fromkeys(lines, ()))
        replaced[lines[0]] = items

    for lines, table in boxed_tables(page):
        if replaced.keys().isdisjoint(lines):
            put([table], lines)
    bands = bands_of([line for line in page.lines if line not in replaced])
    for region in _regions(bands):
        ordered = sorted(region, key=lambda band: -band.bottom)
        if items := _prose_columns(ordered) or table_rows(ordered, page.rules):
            put(items, [line for band in region for line in band.lines])
    for band in bands:
        if band.is_form:
            put(band.fields(), band.lines)
    return [item for line in page.lines for item in replaced.get(line, [line])]


def _regions(bands: Sequence[Band]) -> Iterator[list[Band]]:
    """Yield each run of bands with wide gaps, with the lines among, above and below them."""
    free = 0  # The first band that no region has.
    for first, band in enumerate(bands):
        if first < free or not band.is_row:
            continue
        last = first
        for at in range(first + 1, len(bands)):
            if at - last > _MOST_LINES_BETWEEN_ROWS:
                break
            size = _size_under_headers(bands[first:at], bands[at:])
            if not _follows(bands[first:at], bands[at], size):
                break
            last = at if bands[at].is_row else last
        while last + 1 < len(bands) and _wraps(bands[first : last + 1], bands[last + 1]):
            last += 1
        top, highest = first, max(free, first - _MOST_HEADER_LINES)
        while top > highest and _heads(bands[top - 1], bands[top : last + 1]):
            top -= 1
        is_table = sum(one.is_row for one in bands[first : last + 1]) > 1
        if is_table:
            yield list(bands[top : last + 1])
        free = (last if is_table else first) + 1


def _size_under_headers(region: Sequence[Band], below: Sequence[Band]) -> float:
    """Return the type size of the next row, if the region only has headers that stand over it.

    Headers are often set smaller than the rows, whose first group label is then no heading.
    """
    row = next((band for band in below[:_MOST_LINES_BETWEEN_ROWS] if band.is_row), None)
    if row is None or not row.has_figures or any(band.has_figures for band in region):
        return 0
    lowest = next(band for band in reversed(region) if band.is_row)
    return row.size if stands_over(lowest, columns_of([row])) else 0


def _follows(region: Sequence[Band], band: Band, body_size: float = 0) -> bool:
    rows = [one for one in region if one.is_row]
    lowest, highest = min(one.bottom for one in region), max(one.bottom for one in region)
    if band.is_form or not lowest - 3.2 * band.size < band.bottom < highest + 4 * band.size:
        return False
    if band.is_row:
        return band.left < max(row.right for row in rows) and band.right > rows[-1].left
    if band.size > 1.15 * max(rows[-1].size, body_size) and any(map(str.isalpha, band.text)):
        return False  # A heading.
    # A line of prose runs from the first column into the last.
    second, final = rows[-1].pieces[1], rows[-1].pieces[-1]
    is_within = min(row.left for row in rows) - 3 * band.size < band.left
    crosses = band.left < second.left - 4 * band.size and band.right > max(second.right, final.left)
    return (is_within or not any(row.has_figures for row in rows)) and not crosses


def _wraps(region: Sequence[Band], band: Band) -> bool:
    """Say whether a line after the last row is the rest of one of its cells."""
    drop = min(one.bottom for one in region) - band.bottom
    if band.is_row or not (_follows(region, band) and drop < 1.4 * band.size):
        return False
    return drop <= 0 or band.left > region[-1].left + 3 * band.size or band.text[0].islower()


def _heads(band: Band, region: Sequence[Band]) -> bool:
    """Say whether a line above a table stands over its columns of values."""
    rows = [one for one in region if one.is_row]
    values = min(row.pieces[1].left for row in rows)
    rise = band.bottom - max(one.bottom for one in region)
    is_over = values - 4 * band.size < band.left and band.right < max(r.right for r in rows) + 20
    return rise < 2.2 * band.size and band.bottom > region[-1].bottom and is_over


def _prose_columns(region: Sequence[Band]) -> list[Line]:
    """Return the lines column by column, if each column reads on from one line to the next."""
    columns = columns_of([band for band in region if band.is_row])
    texts: list[list[Line]] = [[] for _ in columns]
    for line in (line for band in region for line in band.lines):
        for piece in line.pieces:
            is_broken = line.hyphenated and piece == line.pieces[-1]
            texts[nearest(columns, piece)].append(
                replace(line, pieces=(piece,), hyphenated=is_broken)
            )
    if len(columns) < 2 or not all(map(_is_prose, texts)):
        return []
    return [line for column in texts for line in column]


def _is_prose(lines: Sequence[Line]) -> bool:
    long = sum(len(line.text) > 22 for line in lines)
    running_on = sum(not (line.text[0].isupper() or line.text[0].isdigit()) for line in lines)
    return 2 * long > len(lines) and 3 * running_on >= len(lines) - 1 and running_on > 0

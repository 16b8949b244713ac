"""A table's lines as cells, and the header cells that stand over each column."""

from collections.abc import Sequence
from typing import NamedTuple


class Entry(NamedTuple):
    """The text of one cell, and where it is."""

    start: int
    end: int
    text: str


def split_row(text: str, line: int) -> list[Entry]:
    """Return the cells of the row that begins at an offset."""
    end = text.find("\n", line)
    entries: list[Entry] = []
    at = line + 1
    for piece in text[line : end if end >= 0 else None].split("|")[1:-1]:
        entries.append(Entry(at + 1, at + len(piece) - 1, piece[1:-1]))
        at += len(piece) + 1
    return entries


def column_headers(head: Sequence[Sequence[Entry]], first: int) -> dict[int, list[Entry]]:
    """Return each column's headers from the top down. `first` columns head the rows."""
    columns: dict[int, list[Entry]] = {}
    for at, row in enumerate(head):
        below = head[at + 1][first:] if at + 1 < len(head) else ()
        for column, entry in enumerate((*row[:first], *_spread(row[first:], below))):
            if entry.text:
                columns.setdefault(column, []).append(entry)
    return columns


def _spread(row: Sequence[Entry], below: Sequence[Entry]) -> Sequence[Entry]:
    """Give a header to all the columns that it spans, where the format could not merge cells."""
    filled = [column for column, entry in enumerate(row) if entry.text]
    if not below or len(filled) in (0, len(row)):
        return row
    if len(filled) == 1:
        # Over the last of several columns, it is only the first line of that one's header.
        return row if filled[0] == len(row) - 1 > 1 else [row[filled[0]]] * len(row)
    lower = [entry.text for entry in below if entry.text]
    if len(set(lower)) == len(lower) and len(row) < 2 * len(filled):
        return row
    share, rest = divmod(len(row), len(filled))
    if not rest and all(column // share == at for at, column in enumerate(filled)):
        return [row[filled[column // share]] for column in range(len(row))]
    return [
        row[max((one for one in filled if one <= column), default=column)]
        for column in range(len(row))
    ]

"""Lays out a report's table. Its cells keep their cursor tags, which Rich's Table would drop."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content

from .text import BLANK, MUTED, join, text, wrap

_BETWEEN = " │ "
_MIN_COLUMN_WIDTH = 10  # A narrower column is unreadable.


def lay_out_table(rows: Sequence[Sequence[Content]], width: int) -> list[Content]:
    """Return columns under a header, or a list for each row if the columns do not fit."""
    header = [cell.stylize_before("bold") for cell in rows[0]]
    available = width - len(_BETWEEN) * (len(header) - 1)
    widths = [max(2, *(cell.cell_length for cell in column)) for column in zip(*rows, strict=True)]
    widest = max(
        (
            most
            for most in range(available + 1)
            if sum(min(most, one) for one in widths) <= available
        ),
        default=0,
    )
    if widest < _MIN_COLUMN_WIDTH:
        pairs = [[*zip(header, row, strict=True), (BLANK, BLANK)] for row in rows[1:]]
        listed = (join(name, cell, by=": ") for row in pairs for name, cell in row)
        return [line for one in listed for line in wrap(one, width) or [BLANK]][:-1]
    widths = [min(widest, one) for one in widths]

    def lines(row: Sequence[Content]) -> list[Content]:
        cells = zip_longest(*map(wrap, row, widths), fillvalue=BLANK)
        padded = (zip(line, widths, strict=True) for line in cells)
        return [
            text(_BETWEEN, MUTED).join(
                part.truncate(available, pad=True) for part, available in line
            )
            for line in padded
        ]

    rule = text("─┼─".join("─" * one for one in widths), MUTED)
    return [*lines(header), rule, *(line for row in rows[1:] for line in lines(row))]

"""Rows of text in aligned columns."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len

_GAP = "  "
_WIDEST = 80  # Without wrapping, a longer cell overflows, so that it does not widen every row.
_NARROWEST = 10


def table(columns: Sequence[str], rows: Sequence[Sequence[str]], width: int | None = None) -> str:
    """Return a table. Cells are wrapped to fit `width`; without one, each row is one line."""
    widths = [
        min(width or _WIDEST, max(map(cell_len, cells)))
        for cells in zip(columns, *rows, strict=True)
    ]
    room = width - len(_GAP) * (len(widths) - 1) if width else sum(widths)
    while sum(widths) > room and max(widths, default=0) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    rule = ["─" * size for size in widths]
    blocks = [_lines(row, widths, wrap=bool(width)) for row in (columns, rule, *rows)]
    between = "\n" if any(block.count("\n") > 1 for block in blocks[2:]) else ""
    return "".join(blocks[:2]) + between.join(blocks[2:])


def _lines(row: Sequence[str], widths: Sequence[int], *, wrap: bool) -> str:
    cells = [_wrap(cell, size) if wrap else [cell] for cell, size in zip(row, widths, strict=True)]
    return "".join(
        _GAP.join(
            part + " " * (size - cell_len(part)) for part, size in zip(parts, widths, strict=True)
        ).rstrip()
        + "\n"
        for parts in zip_longest(*cells, fillvalue="")
    )


def _wrap(text: str, size: int) -> list[str]:
    if cell_len(text) <= size:
        return [text]
    lines = textwrap.wrap(text, size)
    return lines if max(map(cell_len, lines)) <= size else textwrap.wrap(text, max(1, size // 2))

"""Lines that stand side by side, and the columns in which their pieces line up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ....store.tables.units import is_figure
from .lines import Line, Piece, Pieces, joined

# A table's cells are drawn one after another. Two columns of prose are drawn far apart.
_LINES_BACK = 12
_NOTE_MARK = re.compile(r"\(\d\)")

Column = tuple[float, float]


@dataclass
class Band(Pieces):
    """The lines at one height."""

    lines: list[Line]

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:  # pyright: ignore[reportIncompatibleVariableOverride]
        """Its pieces from left to right."""
        return joined(sorted((p for line in self.lines for p in line.pieces), key=lambda p: p.left))

    @property
    def bottom(self) -> float:
        """Its height on the page."""
        return self.lines[0].bottom

    @property
    def size(self) -> float:
        """The height of its type."""
        return self.lines[0].size

    @cached_property
    def is_form(self) -> bool:
        """Whether it is labels that end in a colon, each with its value."""
        labels = self.pieces[::2]
        return len(self.pieces) % 2 == 0 and all(piece.text.endswith(":") for piece in labels)

    def fields(self) -> list[Line]:
        """Split a line of a form, such as "Name:  Dahl  Date:  2 May", into its pairs."""
        pairs = zip(self.pieces[::2], self.pieces[1::2], strict=True)
        return [replace(self.lines[0], pieces=pair, alone=True) for pair in pairs]

    @cached_property
    def is_row(self) -> bool:
        """Whether it has the wide gaps of a table's row."""
        return len(self.pieces) > 1 and not (self.is_form or any(one.alone for one in self.lines))

    @cached_property
    def has_figures(self) -> bool:
        """Whether it has an amount after its first piece."""
        texts = (piece.text for piece in self.pieces[1:])
        return any(is_figure(text) and not _NOTE_MARK.fullmatch(text) for text in texts)


def bands_of(lines: Sequence[Line]) -> list[Band]:
    """Group a page's lines by their height."""
    bands: list[Band] = []
    for line in lines:
        for band in reversed(bands[-_LINES_BACK:]):
            if abs(band.bottom - line.bottom) < 0.45 * min(band.size, line.size) and not any(
                one.left < line.right and line.left < one.right for one in band.lines
            ):
                band.lines.append(line)
                break
        else:
            bands.append(Band([line]))
    return bands


def overlapped(columns: Sequence[Column], left: float, right: float) -> list[int]:
    """Return the columns that a stretch reaches into."""
    return [at for at, (low, high) in enumerate(columns) if low < right and left < high]


def nearest(columns: Sequence[Column], piece: Piece) -> int:
    """Return the first column that a piece reaches into, or else the closest."""
    return min(
        range(len(columns)),
        key=lambda at: max(0, columns[at][0] - piece.right, piece.left - columns[at][1]),
    )


def stands_over(band: Band, columns: Sequence[Column]) -> bool:
    """Say whether a line's pieces head different columns, as far as the last one."""
    headed = [nearest(columns, piece) for piece in band.pieces]
    is_within = band.right < columns[-1][1] + 2 * band.size
    return is_within and len(set(headed)) == len(headed) and headed[-1] == len(columns) - 1


def columns_of(bands: Sequence[Band]) -> list[Column]:
    """Return the left and right edge of each column. The fullest rows are believed first."""
    columns: list[Column] = []
    for band in sorted(bands, key=lambda band: -len(band.pieces)):
        for piece in band.pieces:
            reached = overlapped(columns, piece.left, piece.right)
            if not reached:
                columns = sorted([*columns, (piece.left, piece.right)])
            elif len(reached) == 1:
                low, high = columns[reached[0]]
                columns[reached[0]] = (min(low, piece.left), max(high, piece.right))
    return columns

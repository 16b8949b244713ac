"""A source's table, drawn row by row in columns that line up."""

from itertools import islice, zip_longest

from rich.cells import cell_len
from textual.content import Content

from ...ontology.plurals import counted
from ...store.tables.grid import Grid
from ...store.tables.headers import split_row
from ...store.tables.units import read_amount
from .text import ACCENT, BLANK, MUTED, text, wrap

_BAR = " │ "
_NARROWEST = 9
_ROWS_MEASURED = 200


class TableRows:
    """The columns of one table that fit a width: always its labels, and the quoted cell's."""

    def __init__(self, grid: Grid, width: int, quoted: int) -> None:
        self._grid, self._width, self._quoted = grid, width, quoted
        rows = [*islice(grid.rows(), _ROWS_MEASURED), *islice(grid.rows(quoted), 1)]
        wanted = [
            max(1, *(cell_len(one.text) for one in column)) for column in zip(*rows, strict=False)
        ]
        is_within = grid.table.start <= quoted < grid.table.end
        marked = grid.position(quoted)[1] if is_within else 0
        fitting = max(2, (width + len(_BAR)) // (_NARROWEST + len(_BAR)))
        nearest = sorted(range(len(wanted)), key=lambda at: (at > 0, abs(at - marked)))
        self._widths = {at: wanted[at] for at in sorted(nearest[:fitting])}
        self._hidden = len(wanted) - len(self._widths)
        room = width - len(_BAR) * (len(self._widths) - 1)
        for at in self._widths:
            self._widths[at] = min(self._widths[at], width)
        while sum(self._widths.values()) > max(room, 2 * len(self._widths)):
            self._widths[max(self._widths, key=self._widths.__getitem__)] -= 1

    def draw(self, line: int, mark: str) -> list[Content]:
        """Draw the row that begins at an offset, with the quoted cell in the style `mark`."""
        grid = self._grid
        row = split_row(grid.text, line)
        cells: list[list[Content]] = []
        for at, width in self._widths.items():
            entry = row[at] if at < len(row) else row[0]._replace(text="")
            style = "bold" if line < grid.body else MUTED
            words = text(entry.text, mark if entry.start <= self._quoted < entry.end else style)
            lines = [one.rstrip() for one in wrap(words, width)]
            is_amount = read_amount(entry.text) is not None and at > 0
            cells.append(
                [one.pad_left(width - one.cell_length) if is_amount else one for one in lines]
            )
        drawn = [
            text(_BAR, MUTED).join(
                one.pad_right(width - one.cell_length)
                for one, width in zip(pieces, self._widths.values(), strict=True)
            )
            for pieces in zip_longest(*cells, fillvalue=BLANK)
        ]
        end = grid.text.find("\n", line)
        if end + 1 == grid.body > grid.table.start:
            drawn.append(text("─┼─".join("─" * width for width in self._widths.values()), MUTED))
        if row[0].start <= self._quoted < row[-1].end and (cell := grid.cell_at(self._quoted)):
            # The headers may have scrolled out of sight.
            drawn += wrap(text(cell.statement, ACCENT), self._width, "↳ ")
        if self._hidden and not 0 <= end < grid.table.end:
            hidden = counted(self._hidden, "more column")
            drawn += wrap(text(f"No room for {hidden}.", MUTED), self._width)
        return drawn

"""A grid whose cursor moves by cell. Cells are updated in place while the agents fill them."""

from collections.abc import Sequence
from decimal import Decimal

from rich.text import Text
from textual.binding import Binding
from textual.coordinate import Coordinate

from ...store.views.grids import CellView, GridView, RowView
from .filtered_table import FilteredTable
from .grid_cells import bar_scale, cell_lines, lines_of, row_text, sorted_rows
from .text import join

_LABEL = (8, 28)  # The least and the most width of the rows' labels.
_COLUMN = (16, 40)
_PADDING = 2


class GridTable(FilteredTable):
    """The rows' labels stay in view. Sorting and filtering change only what is shown."""

    KEYS_TITLE = "In the grid"
    BINDINGS = [
        Binding("s", "order", "sort", tooltip="Sort by this column: up, down, or as it was"),
    ]

    view: GridView | None = None

    def __init__(self) -> None:
        super().__init__(fixed_columns=1, header_height=2, cursor_foreground_priority="css")
        self._shown: Sequence[RowView] = ()
        self._shape: object = None
        self._order: tuple[int, bool] | None = None

    @property
    def row(self) -> RowView | None:
        """The row under the cursor."""
        return self._shown[self.cursor_row] if self.cursor_row < len(self._shown) else None

    @property
    def cell(self) -> CellView | None:
        """The cell under the cursor, unless that is on a label."""
        return self.row.cells[self.cursor_column - 1] if self.row and self.cursor_column else None

    def show(self, view: GridView) -> None:
        """Show a grid. The cursor stays on its cell."""
        if self.view and self.view.grid.id != view.grid.id:
            self.filter_text, self._order = "", None
        current, self.view = self.row, view
        rows = [one for one in view.rows if self.matches(row_text(one))]
        self._shown = rows = sorted_rows(rows, *self._order) if self._order else rows
        widths = self._widths(view)
        drawn = self._drawn(view, widths)
        shape = ([one.row.id for one in rows], widths, self._order)
        if shape == self._shape:
            for y, cells in enumerate(drawn):
                for x, cell in enumerate(cells):
                    if self.get_cell_at(Coordinate(y, x)) != cell:
                        self.update_cell_at(Coordinate(y, x), cell)
        else:
            column = self.cursor_column if current else 1
            self._rebuild(view, widths, drawn)
            ids, self._shape = shape[0], shape
            at = ids.index(current.row.id) if current and current.row.id in ids else 0
            self.move_cursor(row=at, column=column)
        done = sum(cell.status != "pending" for cell in view.cells)
        self.border_title = join(self.filter_text and f"/{self.filter_text}", view.grid.title)
        self.border_subtitle = join(
            f"{done}/{len(view.cells)} cells" if done < len(view.cells) else None,
            f"{len(rows)} of {len(view.rows)} rows" if self.filter_text else None,
        )
        self.refresh_bindings()

    def select_cell(self, row: str, column: str) -> None:
        """Put the cursor on a cell."""
        self.set_filter("")
        rows = [one.row.id for one in self._shown]
        columns = [one.id for one in self.view.columns] if self.view else []
        if row in rows and column in columns:
            self.move_cursor(row=rows.index(row), column=columns.index(column) + 1)

    def _widths(self, view: GridView) -> list[int]:
        longest = max((len(one.row.label) for one in view.rows), default=0)
        label = max(_LABEL[0], min(longest, _LABEL[1], self.size.width // 4))
        share = (self.size.width - 1 - label - _PADDING) // max(1, len(view.columns)) - _PADDING
        return [label, *[max(_COLUMN[0], min(share, _COLUMN[1]))] * len(view.columns)]

    def _drawn(self, view: GridView, widths: Sequence[int]) -> list[list[Text]]:
        scales: list[tuple[Decimal, Decimal] | None] = [
            bar_scale([row.cells[x] for row in view.rows]) for x in range(len(view.columns))
        ]
        return [
            [
                lines_of(row.row.label, widths[0], 2, "bold"),
                *map(cell_lines, row.cells, widths[1:], scales),
            ]
            for row in self._shown
        ]

    def _rebuild(self, view: GridView, widths: Sequence[int], drawn: list[list[Text]]) -> None:
        self.clear(columns=True)
        for x, name in enumerate(["", *(column.text for column in view.columns)]):
            arrow = "▲▼"[self._order[1]] + " " if self._order and self._order[0] == x else ""
            self.add_column(lines_of(arrow + name, widths[x], 2), width=widths[x])
        for cells in drawn:
            self.add_row(*cells, height=2)

    def on_resize(self) -> None:
        """Fit the columns to the new width."""
        self.apply_filter()

    def action_order(self) -> None:
        """Sort by the cursor's column, then the other way, then not at all."""
        up, down = (self.cursor_column, False), (self.cursor_column, True)
        self._order = down if self._order == up else None if self._order == down else up
        self.apply_filter()

    def apply_filter(self) -> None:
        """Show the grid again."""
        if self.view:
            self.show(self.view)

"""A table of SPARQL results that adds rows as the user scrolls."""

from pyoxigraph import NamedNode
from rich.text import Text
from textual.binding import Binding

from ...ontology.plurals import counted
from ...ontology.terms import URN
from ...store.sparql.answers import Answer, Cell, cell_text
from .desktop import copy, open_address
from .filtered_table import FilteredTable
from .text import join

_PAGE = 200  # Rows. Filling in 10,000 at once takes over a second.
_MAX_CELL_WIDTH = 70


def _node(cell: Cell) -> str | None:
    return cell.value if isinstance(cell, NamedNode) and cell.value.startswith(URN) else None


class Results(FilteredTable):
    """The nodes of the graph are underlined."""

    KEYS_TITLE = "In the results"
    BINDINGS = [
        Binding("enter", "select_cursor", "go to node", tooltip="Go to this cell's or row's node"),
        Binding("y", "copy", "copy", tooltip="Copy the whole cell"),
        Binding("o", "open", "Open the address in this cell", show=False),
    ]

    answer: Answer | None = None

    def __init__(self) -> None:
        super().__init__()
        self._matching: list[tuple[Cell, ...]] = []
        self.border_title = "Results"

    def show(self, answer: Answer) -> None:
        """Replace the table."""
        self.answer = answer
        self.set_filter("")

    def apply_filter(self) -> None:
        """Fill the table again."""
        if not (answer := self.answer):
            return
        self._matching = []  # Clearing scrolls, which would add rows before the columns exist.
        self.clear(columns=True)
        self._matching = answer.rows
        if self.filter_text:
            self._matching = [
                row for row in answer.rows if self.matches(" ".join(map(cell_text, row)))
            ]
        self.border_title = join(self.filter_text and f"/{self.filter_text}", "Results")
        self.border_subtitle = counted(len(self._matching), "row")
        self.add_columns(*(Text(name) for name in answer.columns))
        self._fill()
        self.refresh_bindings()

    def _fill(self, rows: int = _PAGE) -> None:
        available = max(24, min(_MAX_CELL_WIDTH, self.size.width - 14))
        for row in self._matching[self.row_count : self.row_count + rows]:
            cells = [Text(cell_text(one), "underline" if _node(one) else "") for one in row]
            for cell in cells:
                cell.truncate(available, overflow="ellipsis")
            self.add_row(*cells)

    def on_data_table_cell_highlighted(self) -> None:
        """Add rows before the cursor reaches the last."""
        if self.cursor_row > self.row_count - _PAGE // 4:
            self._fill()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        """Add rows before the wheel reaches the last."""
        super().watch_scroll_y(old_value, new_value)
        if new_value + self.size.height > self.row_count - _PAGE // 4:
            self._fill()

    @property
    def _cells(self) -> tuple[Cell, ...]:
        """The cell under the cursor, then all of its row."""
        row = self._matching[self.cursor_row] if self.cursor_row < len(self._matching) else ()
        return (*row[self.cursor_column :][:1], *row)

    @property
    def node(self) -> str | None:
        """The node under the cursor, or else the first of its row."""
        return next(filter(None, map(_node, self._cells)), None)

    @property
    def value(self) -> str:
        """The whole value under the cursor."""
        cell = next(iter(self._cells), None)
        return str(getattr(cell, "value", cell or ""))

    def action_scroll_bottom(self) -> None:
        """Add all remaining rows, and go to the last."""
        self._fill(len(self._matching))
        super().action_scroll_bottom()

    def action_copy(self) -> None:
        """Copy the cell."""
        copy(self, self.value)

    def action_open(self) -> None:
        """Open the address in the cell."""
        open_address(self, self.value)

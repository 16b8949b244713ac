"""A table of SPARQL results that adds rows as the user scrolls."""

from pyoxigraph import NamedNode
from rich.text import Text
from textual.binding import Binding
from textual.widgets import DataTable

from ...ontology.plurals import counted
from ...ontology.terms import URN
from ...store.sparql.answers import Answer, Cell, cell_text
from .desktop import copy, open_address
from .filter import Filter
from .text import join
from .typed_app import app_of

_PAGE = 200  # Rows. Filling in 10,000 at once takes over a second.
_MAX_CELL_WIDTH = 70


def _node(cell: Cell) -> str | None:
    return cell.value if isinstance(cell, NamedNode) and cell.value.startswith(URN) else None


class Results(DataTable[Text]):
    """The nodes of the graph are underlined."""

    KEYS_TITLE = "In the results"
    BINDINGS = [
        Binding("enter", "select_cursor", "go to node", tooltip="Go to this cell's or row's node"),
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
        Binding("l", "cursor_right", "Next column", show=False),
        Binding("h", "cursor_left", "Previous column", show=False),
        Binding("g", "scroll_top", show=False),
        Binding("G", "scroll_bottom", show=False),
        Binding("slash", "filter", "filter", tooltip="Filter the rows"),
        Binding("escape", "unfilter", "clear filter"),
        Binding("y", "copy", "copy", tooltip="Copy the whole cell"),
        Binding("o", "open", "Open the address in this cell", show=False),
    ]

    answer: Answer | None = None
    _words = ""

    def __init__(self) -> None:
        super().__init__()
        self._matching: list[tuple[Cell, ...]] = []
        self.border_title = "Results"

    def show(self, answer: Answer) -> None:
        """Replace the table."""
        self.answer = answer
        self._set_filter("")

    def _set_filter(self, words: str) -> None:
        if not (answer := self.answer):
            return
        self._words, wanted = words.strip(), words.casefold().split()

        def fits(row: tuple[Cell, ...]) -> bool:
            line = " ".join(map(cell_text, row)).casefold()
            return all(word in line for word in wanted)

        self._matching = []  # Clearing scrolls, which would add rows before the columns exist.
        self.clear(columns=True)
        self._matching = list(filter(fits, answer.rows)) if wanted else answer.rows
        self.border_title = join(self._words and f"/{self._words}", "Results")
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Pass `esc` on to the panes while there is no filter."""
        return action != "unfilter" or bool(self._words)

    def action_scroll_bottom(self) -> None:
        """Add all remaining rows, and go to the last."""
        self._fill(len(self._matching))
        super().action_scroll_bottom()

    def action_filter(self) -> None:
        """Ask for words that a row must contain."""
        app_of(self).push_screen(Filter(self._words, self._set_filter))

    def action_unfilter(self) -> None:
        """Show all rows."""
        self._set_filter("")

    def action_copy(self) -> None:
        """Copy the cell."""
        copy(self, self.value)

    def action_open(self) -> None:
        """Open the address in the cell."""
        open_address(self, self.value)

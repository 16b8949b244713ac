"""A grid as it fills, with the quote of the selected cell in its source."""

from functools import partial

from textual import on
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import DataTable

from ...ontology.records import GridCell, GridRow, Node
from ...store.views.grids import GridView, grid_views
from ...store.views.records import Quote
from ..dialogs.base import Prompt
from ..dialogs.find import Find
from ..dialogs.modals import QuoteDialog
from ..dialogs.save import Save
from ..jobs import JobRunner
from ..loader import Loader
from ..messages import Jump
from ..widgets.badges import PINNED
from ..widgets.card import StaticCard, paragraph
from ..widgets.columns import Columns
from ..widgets.desktop import copy
from ..widgets.grid_cells import CELL_STATUS, CHANGED, cell_details
from ..widgets.grid_table import GridTable
from ..widgets.passage import Passage, citation
from ..widgets.typed_app import app_of
from .base import TabView
from .report_export import sheet_formats


class GridTab(TabView):
    """Shows one of the research's grids at a time."""

    KEYS_TITLE = "Grid"
    LEGEND = [*(badge for name, badge in CELL_STATUS.items() if name != "found"), PINNED, CHANGED]
    BINDINGS = [
        Binding("a", "add('row')", "row", tooltip="Add a row"),
        Binding("A", "add('column')", "column", tooltip="Add a column"),
        Binding("x", "reject", "reject", tooltip="Reject this cell's answer"),
        Binding("F", "find", "pin", tooltip="Find a better passage, and pin it to this cell"),
        Binding("m", "more", "more", tooltip="Search further for this cell"),
        Binding("v", "conflict", "conflict", tooltip="Rule on this cell's conflict"),
        Binding("e", "export", "export", tooltip="Save the grid as CSV or for Excel"),
        Binding("y", "copy", "Copy the answer with its quote", show=False),
        Binding("right_square_bracket", "next_grid", "next grid", tooltip="Show the next grid"),
    ]

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self.table, self._cells = GridTable(), jobs.session.grid_editor
        self._card = StaticCard(id="cell")
        self._passage = Passage(self.graph, "A cell's quote will be shown here in its source.")
        beside = Vertical(self._card, self._passage)
        self.columns = Columns(self.table, beside, panes=[self.table, self._passage])
        self._loader = Loader(self, self._show)
        self._views: list[GridView] = []
        self._at = -1
        self._wanted: GridCell | None = None

    def reload(self) -> None:
        """Read the grids."""
        self._loader.request(partial(grid_views, self.graph))

    def go_to(self, node: Node) -> None:
        """Select a cell."""
        if isinstance(node, GridCell):
            grid = self.graph.require(node.in_row, GridRow).grid
            self._at, self._wanted = [one.id for one in self.graph.grids()].index(grid), node
            self.reload()

    def _show(self, views: list[GridView]) -> None:
        self._views = views
        self.table.show(views[self._at])
        if self._wanted:
            self.table.select_cell(self._wanted.in_row, self._wanted.in_column)
            self._wanted = None
        self._describe()

    @on(DataTable.CellHighlighted)
    def _describe(self) -> None:
        row, cell = self.table.row, self.table.cell
        self._card.set_title(self._subject if cell else "Row")
        entries = cell_details(cell) if cell else [paragraph(row.row.label if row else "No row.")]
        self._card.describe(cell and cell.cell.id, *entries)
        self._passage.show_quotes(self._quotes)
        self.refresh_bindings()

    @property
    def _quotes(self) -> list[Quote]:
        """The quotes of each answer's leading statement, and then those of the others."""
        cell = self.table.cell
        others = (
            (q for same in cell.answers for one in same[1:] for q in one.quotes) if cell else ()
        )
        return [*cell.quotes, *others] if cell else []

    @property
    def _subject(self) -> str:
        row, view = self.table.row, self.table.view
        column = view.columns[self.table.cursor_column - 1].text if view else ""
        return f"{row.row.label} · {column}" if row else ""

    @on(DataTable.CellSelected)
    def _enlarge(self) -> None:
        if self._quotes:
            app_of(self).push_screen(QuoteDialog(self.graph, self._quotes))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable what applies to the selected cell."""
        cell, view = self.table.cell, self.table.view
        return {
            "add": bool(view and not (view.grid.each_document and parameters == ("row",))),
            "reject": bool(cell and cell.answers),
            "copy": bool(cell and cell.answers),
            "find": bool(cell),
            "more": bool(cell),
            "conflict": bool(cell and cell.conflict),
            "next_grid": len(self._views) > 1,
        }.get(action, True)

    def action_add(self, what: str) -> None:
        """Ask for a row or a column, and have its cells researched."""

        def add(words: str) -> None:
            create = self._cells.add_row if what == "row" else self._cells.add_column
            create(self._views[self._at].grid.id, words)
            self.edited(f"Added. Only the new {what}'s cells are researched.", "search")

        about = {"row": "A thing to compare.", "column": "A question, or a label: 2023 revenue."}
        app_of(self).push_screen(Prompt(f"Add a {what}", add, about=about[what]))

    def action_reject(self) -> None:
        """Set the cell's answer aside."""
        if cell := self.table.cell:
            self._cells.reject(cell.cell)
            self.edited("Rejected. `m` looks for another answer, and `z` undoes it.")

    def action_more(self) -> None:
        """Ask for other words, and have the cell researched again."""
        if cell := self.table.cell:

            def search(words: str) -> None:
                self._cells.search_further(cell.cell, words)
                self.edited("Searching further for this cell.", "search")

            about = "What else the sources may call it, or nothing to read more of them."
            app_of(self).push_screen(
                Prompt(f"Search further: {self._subject}", search, about=about)
            )

    def action_find(self) -> None:
        """Search the stored documents for a passage, and ask which of its words are the answer."""
        if not (cell := self.table.cell):
            return

        def pin(quote: Quote, answer: str = "") -> None:
            self._cells.pin(cell.cell, quote.document, quote.start, quote.end, answer)
            self.edited("Pinned. It is now this cell's answer.")

        def chosen(quote: Quote) -> None:
            if quote.cell:
                return pin(quote)
            about = f"Type the words that answer, or nothing for all of it.\n\n{quote.text}"
            prompt = Prompt("The answer", partial(pin, quote), about=about)
            self.call_later(app_of(self).push_screen, prompt)

        app_of(self).push_screen(Find(self.jobs.session, self._subject, chosen))

    def action_conflict(self) -> None:
        """Go to the cell's conflict."""
        if (cell := self.table.cell) and cell.conflict:
            self.post_message(Jump(cell.conflict))

    def action_copy(self) -> None:
        """Copy the answer with its quotes."""
        if cell := self.table.cell:
            quotes = (quote for one in cell.leading for quote in one.said)
            copy(self, "\n".join([cell.text, *map(citation, quotes)]))

    def action_export(self) -> None:
        """Ask for a format and a file."""
        app_of(self).push_screen(Save(self, "Export the grid", sheet_formats(self.graph)))

    def action_next_grid(self) -> None:
        """Show the grid of another question."""
        self._at = (self._at + 1) % len(self._views)
        self._show(self._views)


TAB = GridTab

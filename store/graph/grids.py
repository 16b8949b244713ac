"""Grids and timelines."""

from collections.abc import Sequence

from ...ontology.records import Grid, GridCell, GridColumn, GridRow, Timeline, UserRequest
from ...ontology.text import one_line
from .core import GraphCore


class GridOperations(GraphCore):
    """The Graph Manager's operations on grids and timelines. A request has at most one of each."""

    def grids(self) -> list[Grid]:
        """Return the grids in the order of their requests."""
        return sorted(self.search_nodes(Grid), key=self.request_position)

    def timelines(self) -> list[Timeline]:
        """Return the timelines in the order of their requests."""
        return sorted(self.search_nodes(Timeline), key=self.request_position)

    def request_position(self, one: Grid | Timeline) -> int:
        """Return the position of the request that a grid or a timeline serves."""
        return self.require(one.request, UserRequest).position

    def rows(self, grid: str) -> list[GridRow]:
        """Return a grid's rows in order."""
        return sorted(self.linking(GridRow, "grid", grid), key=lambda row: row.position)

    def columns(self, grid: str) -> list[GridColumn]:
        """Return a grid's columns in order."""
        return sorted(self.linking(GridColumn, "grid", grid), key=lambda column: column.position)

    def cell(self, row: str, column: str) -> GridCell:
        """Return a cell. One that has never been researched is not stored yet."""
        cell = self.mint("cell", row, column)
        return self.get_node(cell, GridCell) or GridCell(id=cell, in_row=row, in_column=column)

    def create_grid(
        self,
        request: str,
        title: str,
        rows: Sequence[str],
        columns: Sequence[str],
        *,
        row_kind: str | None = None,
        each_document: bool = False,
    ) -> str:
        """Add a request's grid, for the next run to fill."""
        grid = Grid(
            id=self.mint("grid", request),
            title=one_line(title),
            request=request,
            row_kind=one_line(row_kind or "") or None,
            each_document=each_document,
        )
        with self.transaction():
            self.ensure_node(grid)
            for label in rows:
                self.create_row(grid.id, label)
            for text in columns:
                self.create_column(grid.id, text)
        return grid.id

    def create_row(self, grid: str, label: str, url: str | None = None) -> str:
        """Add a row after the others, unless the grid has one with this address or label."""
        label = one_line(label)
        with self.transaction():
            row = self.mint("row", grid, url or label.casefold())
            position = self._next(GridRow)
            return self.ensure_node(
                GridRow(id=row, grid=grid, position=position, label=label, url=url)
            )

    def create_column(self, grid: str, text: str) -> str:
        """Add a column after the others, unless the grid has it."""
        text = one_line(text)
        with self.transaction():
            column = self.mint("column", grid, text.casefold())
            position = self._next(GridColumn)
            return self.ensure_node(GridColumn(id=column, grid=grid, position=position, text=text))

    def create_timeline(self, request: str, subject: str) -> str:
        """Add a request's timeline, for the next run to research."""
        timeline = self.mint("timeline", request)
        return self.ensure_node(Timeline(id=timeline, subject=one_line(subject), request=request))

"""Grids as they read now. A ruling takes effect here at once."""

from dataclasses import dataclass
from decimal import Decimal

from ...ontology.records import Grid, GridCell, GridColumn, GridRow
from ...ontology.structure import Structure
from ...ontology.values import CellStatus
from ..graph import Graph
from .conflicts import conflict_view
from .records import Quote, StatementView
from .statements import statement_views


@dataclass(frozen=True, kw_only=True)
class CellView:
    """A cell with its answers.

    Attributes:
        answers: For each different answer, the statements that give it, the leading one first.
        set_aside: The statements that a person has rejected.
        conflict: The conflict between its answers, while that is open.
    """

    cell: GridCell
    answers: tuple[tuple[StatementView, ...], ...] = ()
    set_aside: tuple[StatementView, ...] = ()
    conflict: str | None = None
    disputed: bool = False

    @property
    def outcome(self) -> CellStatus:
        """What its statements come to, even if it waits to be researched again."""
        return "disputed" if self.disputed else "found" if self.answers else "not_found"

    @property
    def status(self) -> CellStatus:
        """Its outcome, unless it waits to be researched."""
        return "pending" if self.cell.status == "pending" else self.outcome

    @property
    def leading(self) -> tuple[StatementView, ...]:
        """One statement for each answer."""
        return tuple(same[0] for same in self.answers)

    @property
    def text(self) -> str:
        """Its answers in their sources' words. It is empty if there is none."""
        return " / ".join(map(answer_of, self.leading))

    @property
    def quotes(self) -> tuple[Quote, ...]:
        """The quotes of its leading statements."""
        return tuple(quote for one in self.leading for quote in one.quotes)

    @property
    def value(self) -> Structure:
        """Its typed value, if it has just one answer."""
        return self.leading[0].structure if len(self.answers) == 1 else Structure()

    @property
    def figure(self) -> Decimal | None:
        """Its value, if that is a number."""
        return value if isinstance(value := self.value.value, Decimal) else None

    @property
    def before(self) -> str | None:
        """What it said before the last refresh, if that differs."""
        return self.cell.previous if self.cell.previous != self.text else None


@dataclass(frozen=True)
class RowView:
    """A row with a cell for each column."""

    row: GridRow
    cells: tuple[CellView, ...]


@dataclass(frozen=True)
class GridView:
    """A grid with its columns and rows in order."""

    grid: Grid
    columns: tuple[GridColumn, ...]
    rows: tuple[RowView, ...]

    @property
    def cells(self) -> list[CellView]:
        """All cells, row by row."""
        return [cell for row in self.rows for cell in row.cells]


def answer_of(statement: StatementView) -> str:
    """Return the short answer that a cell's statement gives."""
    return statement.structure.value_text or statement.text


def cell_view(graph: Graph, cell: GridCell) -> CellView:
    """Read a cell. A pinned passage outranks what the agents found."""
    members = statement_views(graph, cell.members)
    usable = [one for one in members if one.usable]
    groups: dict[str, list[StatementView]] = {}
    pinned = [one for one in usable if one.pinned]
    for one in sorted(pinned or usable, key=lambda one: one.twin != one.id):
        groups.setdefault(one.twin, []).append(one)
    ids = sorted({conflict for one in usable for conflict in one.conflicts})
    conflicts = [conflict_view(graph, one) for one in ids] if len(groups) > 1 else []
    conflict = next((one.id for one in conflicts if one.open), None)
    return CellView(
        cell=cell,
        answers=tuple(map(tuple, groups.values())),
        set_aside=tuple(one for one in members if one.rejected),
        conflict=conflict,
        disputed=len(groups) > 1 and (bool(conflict) or not conflicts),
    )


def grid_view(graph: Graph, grid: Grid) -> GridView:
    """Read one grid."""
    columns = tuple(graph.columns(grid.id))
    rows = (
        RowView(row, tuple(cell_view(graph, graph.cell(row.id, one.id)) for one in columns))
        for row in graph.rows(grid.id)
    )
    return GridView(grid, columns, tuple(rows))


def grid_views(graph: Graph) -> list[GridView]:
    """Read all grids."""
    return [grid_view(graph, grid) for grid in graph.grids()]

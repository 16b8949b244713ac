"""The user's changes to a grid. Each is saved at once."""

from ...ontology.errors import UsageError
from ...ontology.records import Grid, GridCell
from ...store import GraphManager
from ...store.views.grids import cell_view
from ..grid.limits import check_size, checked_label


class GridEditor:
    """Changes a grid as its user asks. What is left for the agents shows in `has_work`."""

    def __init__(self, graph: GraphManager) -> None:
        self._graph = graph

    def add_row(self, grid: str, label: str) -> str:
        """Add a row. Only its cells are researched."""
        graph, label = self._graph, checked_label(label, "row")
        if graph.require(grid, Grid).each_document:
            raise UsageError("This grid's rows are its documents. Add a file, and then refresh.")
        rows = graph.rows(grid)
        if any(row.label.casefold() == label.casefold() for row in rows):
            raise UsageError("The grid has that row already.")
        check_size(len(rows) + 1, 0)
        return graph.create_row(grid, label)

    def add_column(self, grid: str, text: str) -> str:
        """Add a column. Only its cells are researched."""
        graph, text = self._graph, checked_label(text, "column")
        columns = graph.columns(grid)
        if any(column.text.casefold() == text.casefold() for column in columns):
            raise UsageError("The grid has that column already.")
        check_size(0, len(columns) + 1)
        return graph.create_column(grid, text)

    def search_further(self, cell: GridCell, words: str = "") -> None:
        """Have a cell researched again, more widely, or in other words."""
        focus = checked_label(words, "search") if words.strip() else None
        with self._graph.transaction():
            stored = self._graph.ensure_node(cell)
            self._graph.update_node(stored, status="pending", run=None, focus=focus)

    def reject(self, cell: GridCell) -> None:
        """Set aside a cell's answer, with all the sources that give it. Undo takes it back."""
        from ..reporter.revising import revise

        view = cell_view(self._graph, self._graph.cell(cell.in_row, cell.in_column))
        if not view.answers:
            raise UsageError("This cell has no answer to reject.")
        if view.conflict:
            self._graph.create_ruling(view.conflict, "neither")
        for statement in () if view.conflict else view.leading:
            self._graph.create_ruling(statement.id, "reject")
        revise(self._graph)

    def pin(self, cell: GridCell, document: str, start: int, end: int, answer: str = "") -> None:
        """Make a passage a cell's answer: those of its words that are given, or else all."""
        from ..documents.passages import Passage
        from ..grid.questions import Finding
        from ..grid.statements import create_answer
        from ..grid.with_model import as_written
        from ..inquiry import stored_pages
        from ..reporter.revising import revise

        graph = self._graph
        if (page := stored_pages(graph).get(document)) is None:
            raise UsageError("Nothing can be pinned from a distrusted source.")
        passage, answer = Passage(page, start, end), answer.strip()
        words = answer if answer in ("Yes", "No") else as_written(answer, passage.text)
        if answer and not words:
            raise UsageError("The answer must be words of the passage, or Yes or No.")
        found = Finding.of(passage, words)
        with graph.transaction():
            stored = graph.require(graph.ensure_node(cell), GridCell)
            statement = create_answer(graph, stored, document, found.spans, found.value)
            if statement in graph.rejected():
                raise UsageError("You have set this answer aside. Undo that first.")
            for member in {*stored.members, statement}:
                graph.update_node(member, pinned=member == statement)
            graph.update_node(stored.id, status="found", members=(statement,))
        revise(graph)

"""The base class of the tabs."""

from textual.app import ComposeResult
from textual.widget import Widget

from ...ontology.errors import UsageError
from ...ontology.records import Node, Ruling, Source, Statement
from ...store.views.records import StatementView
from ..jobs import Job, JobRunner
from ..messages import Edited, ShowMessage
from ..widgets.columns import Columns
from ..widgets.text import hint


class TabView(Widget):
    """One view of an open research. A subclass sets `columns`, or lays itself out."""

    BLANK = True  # Textual then skips painting a container that its children cover.

    columns: Columns

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self.jobs = jobs
        self.graph = jobs.session.graph
        self.editor = jobs.session.editor
        self.query_editor = jobs.session.query_editor

    def compose(self) -> ComposeResult:
        """Lay out the panes."""
        yield self.columns

    def take_focus(self) -> None:
        """Focus the current pane."""
        self.columns.go()

    def reload(self) -> None:
        """Reload the tab's data from the graph."""

    def go_to(self, node: Node) -> None:
        """Put the cursor on a node."""

    def edited(self, done: str, job: Job = "report") -> None:
        """Confirm the user's change in the status line, and start the job that applies it."""
        self.jobs.start(job)
        self.post_message(ShowMessage(hint(done)))
        self.post_message(Edited())

    def toggle_statement(self, statement: StatementView) -> None:
        """Reject a statement, or restore one that was rejected."""
        cause = self.graph.rejected().get(statement.id)
        if cause is None:
            self.editor.reject(statement.id)
            self.edited("Rejected, with its duplicates. Updating the report. `z` undoes it.")
            return
        target = self.graph.get_node(self.graph.require(cause, Ruling).target)
        if not isinstance(target, Statement):
            where = "its source (5)" if isinstance(target, Source) else "its conflict (v)"
            raise UsageError(f"Your ruling on {where} set this aside. Change it there.")
        self.editor.restore(target.id)
        self.edited("Restored. Updating the report.")

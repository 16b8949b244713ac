"""What the tabs have in common."""

from textual.widget import Widget

from ...ontology.errors import UsageError
from ...ontology.records import Node, Ruling, Source, Statement
from ...store.views.records import StatementView
from ..messages import Edited, Say
from ..widgets.text import hint
from ..work import Job, Work


class Tab(Widget):
    """One view of an open research."""

    def __init__(self, work: Work) -> None:
        super().__init__()
        self.work = work
        self.graph = work.session.graph
        self.editor = work.session.editor

    def enter(self) -> None:
        """Take the focus."""
        raise NotImplementedError

    def reload(self) -> None:
        """Read again what is shown."""

    def arrive(self, node: Node) -> None:
        """Put the cursor on a node."""

    def edited(self, done: str, job: Job = "report") -> None:
        """Say what the user has done, and have the agents follow it up."""
        self.work.start(job)
        self.post_message(Say(hint(done)))
        self.post_message(Edited())

    def toggle_statement(self, statement: StatementView) -> None:
        """Reject a statement, or restore one that was rejected."""
        cause = self.graph.rejected().get(statement.id)
        if cause is None:
            self.editor.reject(statement.id)
            self.edited("Rejected, with all that say the same. The report follows. `z` undoes it.")
            return
        target = self.graph.get_node(self.graph.require(cause, Ruling).target)
        if not isinstance(target, Statement):
            where = "its source (5)" if isinstance(target, Source) else "its conflict (v)"
            raise UsageError(f"Your ruling on {where} set this aside. Change it there.")
        self.editor.restore(target.id)
        self.edited("Restored. The report follows.")

"""The user's rulings. Each is saved at once, and none needs a model."""

from ...ontology.errors import UsageError
from ...ontology.records import Ruling
from ...ontology.values import Verdict
from ...store import GraphManager
from ...store.views.conflicts import conflict_view


class Editor:
    """Rules on conflicts, sources and statements. Sections left to rewrite show in `has_work`."""

    def __init__(self, graph: GraphManager) -> None:
        self._graph = graph

    def rule(
        self, conflict: str, verdict: Verdict, side: int | None = None, note: str | None = None
    ) -> None:
        """Decide a conflict. Its note stays, unless that gave the grounds of another decision."""
        view = conflict_view(self._graph, conflict)
        if note is None and (before := view.ruling):
            preferred = view.preferred(before)
            same = (before.verdict, preferred and preferred.position) == (verdict, side)
            note = before.note if same or not view.decided else None
        self._graph.create_ruling(conflict, verdict, side=side, note=note)
        self._revise()

    def accept_proposal(self, conflict: str) -> None:
        """Make the Verifier's proposal the user's ruling."""
        view = conflict_view(self._graph, conflict)
        if not view.proposal or view.proposal.verdict == "open":
            raise UsageError("The Verifier proposes nothing here. Prefer a side, both or neither.")
        side = view.preferred(view.proposal)
        self.rule(conflict, view.proposal.verdict, side.position if side else None)

    def note(self, conflict: str, text: str) -> None:
        """Set the note on a conflict, and leave its verdict as it is."""
        view = conflict_view(self._graph, conflict)
        side = view.preferred(view.ruling)
        verdict = view.ruling.verdict if view.ruling else "open"
        self.rule(conflict, verdict, side.position if side else None, text)

    def reject(self, target: str, note: str | None = None) -> None:
        """Distrust a source, or reject a statement together with its duplicates."""
        self._graph.create_ruling(target, "reject", note=note)
        self._revise()

    def restore(self, target: str) -> None:
        """Trust a source or a statement again."""
        ruling = self._graph.rulings().get(target)
        if not ruling or ruling.verdict != "reject":
            indirect = target in self._graph.rejected()
            raise UsageError(
                "It is set aside by a ruling on its conflict, source or duplicate. Undo that one."
                if indirect
                else "It has not been set aside, so there is nothing to take back. A distrusted "
                "source has no number among the references: name it by its URL or id."
            )
        self._graph.create_ruling(target, "open")
        self._revise()

    def undo(self, target: str | None = None) -> Ruling | None:
        """Take back the last ruling, or the last on a target. Returns the one now in force."""
        ruling = self._graph.undo_ruling(target)
        self._revise()
        return ruling

    def redo(self) -> Ruling | None:
        """Take back the last undo. Returns the ruling now in force."""
        ruling = self._graph.redo_ruling()
        self._revise()
        return ruling

    def _revise(self) -> None:
        from ..reporter.revising import revise

        revise(self._graph)

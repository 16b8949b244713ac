"""Stores conflicts whose sides are certain: between one cell's answers, or one event's dates."""

from collections.abc import Iterable

from ...ontology.records import Statement
from ..context import Context
from ..engines.records import DraftConflict
from .conflicts import flag_for_review, note_change


def record_conflicts(context: Context, drafts: Iterable[DraftConflict]) -> None:
    """Store each conflict with its proposal, or extend the one that its statements are in."""
    with context.graph.transaction():
        changed = [draft for draft in drafts if _record(context, draft)]
        context.disclose(context.graph)
    for draft in changed:
        context.say("Verifier", f"{draft.point}: {' or '.join(one.label for one in draft.sides)}")


def _record(context: Context, draft: DraftConflict) -> bool:
    graph = context.graph
    sides = [(side.label, side.statements) for side in draft.sides]
    statements = (graph.require(one, Statement) for _, ids in sides for one in ids)
    known = [conflict for one in statements for conflict in one.has_conflict]
    with graph.transaction():
        if conflict := min(known, default=None):
            if not graph.extend_conflict(conflict, sides):
                return False
            flag_for_review(
                graph, conflict, context.run_id, f"New evidence bears on: {draft.point}"
            )
        else:
            conflict = graph.create_conflict(
                draft.point, draft.kind, sides, severity=draft.severity
            )
            preferred = None if draft.preferred is None else draft.preferred + 1
            graph.create_ruling(conflict, draft.proposal, side=preferred, author="agent")
        note_change(context, conflict, draft.point)
    return True

"""Has the engine compare answers, and enters its conflicts in the graph."""

from collections.abc import Mapping, Sequence

from ...ontology.records import Change, Conflict
from ...ontology.text import shortened
from ...store import GraphManager
from ...store.views.records import StatementView
from ..context import Context
from ..engines.records import ANSWERS, DraftConflict, Inquiry
from ..guards.faults import label_fault
from ..inquiry import known_texts, read_inquiry, statements_in
from ..text.agreement import agree
from ..text.quantities import read_value
from .misquotes import with_misquotes

Sides = list[tuple[str, list[str]]]
_LABEL = 80  # Characters of a quote that stand in for a label which failed its check.


async def find_conflicts(context: Context, request: str, queries: Sequence[str] = ()) -> None:
    """Find a request's conflicts, explain them and propose rulings.

    The queries are marked as judged in the same transaction, so that a resumed run skips this.
    """
    graph = context.graph
    context.say("Verifier", "Comparing what the sources answer")
    inquiry = read_inquiry(graph, request)
    drafts = with_misquotes(inquiry, await context.engine.judge(inquiry))
    with graph.transaction():
        new = [draft for draft in drafts if _store(context, inquiry, draft)]
        for query in queries:
            graph.update_node(query, open_conflicts=0)
        context.disclose(graph)
    for draft in new:
        labels = (label for label, ids in _sides(draft, statements_in(inquiry)) if ids)
        context.say(
            "Verifier", f"{' or '.join(labels)}: a conflict of {draft.kind.replace('_', ' ')}"
        )


def flag_for_review(graph: GraphManager, target: str, run: str, why: str) -> None:
    """Ask for another look at a person's ruling, which stays in force."""
    ruling = graph.rulings().get(target)
    if ruling and ruling.verdict != "open":
        change = graph.mint("review", run, ruling.id)
        graph.ensure_node(Change(id=change, kind="review", text=why, run=run, about=ruling.id))


def note_change(context: Context, conflict: str, point: str) -> None:
    """List a conflict that is new or has grown among the changes, if the run is a refresh."""
    graph, run = context.graph, context.run
    if run.kind == "refresh":
        change = graph.mint("change", run.id, conflict)
        graph.ensure_node(
            Change(id=change, kind="conflict", text=point, run=run.id, about=conflict)
        )


def _store(context: Context, inquiry: Inquiry, draft: DraftConflict) -> bool:
    """Store a conflict, or let it join the one that it overlaps. Says whether it is new."""
    graph, known = context.graph, statements_in(inquiry)
    sides = _sides(draft, known)
    if sum(bool(ids) for _, ids in sides) < 2:
        return False
    members = [known[one] for _, ids in sides for one in ids]
    texts = [inquiry.brief.question, *known_texts(members)]
    point = draft.point if not label_fault(draft.point, texts) else inquiry.brief.question
    filled = [side for side in sides if side[1]]
    conflict = _same_point(graph, draft, filled)
    if conflict:
        if not graph.extend_conflict(conflict, [_joined(graph, conflict, side) for side in filled]):
            return False
        flag_for_review(graph, conflict, context.run_id, f"New evidence bears on: {point}")
    is_new = conflict is None
    query = draft.query if graph.get_node(draft.query) else None
    conflict = conflict or graph.create_conflict(
        point, draft.kind, filled, severity=draft.severity, query=query
    )
    for _, statements in filled if query else ():
        # A side answers the query, so it can stand alone once the others are ruled out.
        graph.match_statement(statements[0], draft.query, ANSWERS)
    note_change(context, conflict, point)
    explanation = None if label_fault(draft.explanation, texts) else draft.explanation
    if explanation:
        graph.create_analysis(explanation, conflict)
    favoured = [one for n, (_, ids) in enumerate(sides) if n == draft.preferred for one in ids]
    side = next((s.position for s in graph.sides(conflict) if {*s.members} & {*favoured}), None)
    verdict = "open" if draft.proposal == "prefer" and not side else draft.proposal
    side = side if verdict == "prefer" else None
    graph.create_ruling(conflict, verdict, side=side, note=explanation, author="agent")
    return is_new


def _sides(draft: DraftConflict, known: Mapping[str, StatementView]) -> Sides:
    """Return the sides with their twins, each statement once, and with checked labels."""
    taken = {
        one: n for n, side in reversed(list(enumerate(draft.sides))) for one in side.statements
    }
    groups = {known[one].twin: number for one, number in taken.items() if one in known}
    sides: Sides = []
    for number, side in enumerate(draft.sides):
        own = [one for one in known.values() if taken.get(one.id, groups.get(one.twin)) == number]
        label = side.label
        if own and (not label.strip() or label_fault(label, known_texts(own))):
            label = shortened(own[0].said[0].text, _LABEL)
        sides.append((label, [one.id for one in own]))
    return sides


def _same_point(graph: GraphManager, draft: DraftConflict, sides: Sides) -> str | None:
    """Find the conflict that is about the same point.

    One statement can be in two conflicts, so a single shared side counts only when it has the
    same answer there. A weak source's answer needs a ruling of its own, and so stays apart.
    """
    if draft.id:
        return draft.id
    ids = [one for _, members in sides for one in members]
    for conflict in (row["conflict"] for row in graph.select("statement-conflicts", statement=ids)):
        shared = [
            _alike(label, old.label)
            for old in graph.sides(conflict)
            for label, members in sides
            if {*old.members} & {*members}
        ]
        kinds = {draft.kind, graph.require(conflict, Conflict).kind}
        if len(shared) > 1 or (any(shared) and (len(kinds) == 1 or "source_quality" not in kinds)):
            return conflict
    return None


def _joined(
    graph: GraphManager, conflict: str, side: tuple[str, list[str]]
) -> tuple[str, list[str]]:
    """Tie a side to the stored one with the same answer, which the engine may not have seen."""
    label, members = side
    stored = graph.sides(conflict)
    if any({*old.members} & {*members} for old in stored):
        return side
    same = next((old for old in stored if _alike(label, old.label)), None)
    return label, [*members, *(same.members if same else ())]


def _alike(label: str, other: str) -> bool:
    return label.casefold() == other.casefold() or agree(read_value(label), read_value(other))

"""Has a model compare the answers that the sources give to the same question."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ....ontology.values import ConflictKind
from ...middleware.model import Model
from ..records import DraftConflict, DraftSide, Inquiry
from .asking import Step
from .facts import Fact, by_severity, gather, in_order, in_turns, known_conflicts, summaries
from .prompt_format import Prompt, bulleted, compose, pick, request
from .replies import AnyCase, AtMost, Number, Numbers, Reply, Text, weight

_FEW_FACTS = 12


class Answering(Reply):
    """One answer, and the numbers of the statements that give it."""

    label: Text = ""
    statements: Numbers = []


class Conflicting(Reply):
    """Different answers to one question."""

    point: Text = ""
    sides: Annotated[list[Answering], AtMost(8)] = []
    kind: Annotated[ConflictKind, AnyCase] = "fact"
    explanation: Text = ""
    severity: int = 2
    proposal: Annotated[Literal["prefer", "both", "neither", "open"], AnyCase] = "open"
    preferred: Number = None
    known: Number = None


class JudgeReply(Reply):
    """The disputed points."""

    conflicts: Annotated[list[Conflicting], AtMost(6)]


JUDGE = Step(name="judge", agent="Verifier", reply=JudgeReply, max_input=7000, max_output=1400)


async def judge(model: Model, inquiry: Inquiry) -> list[DraftConflict]:
    """Return the new conflicts, and the known ones that gain statements."""
    everything = gather(in_turns(inquiry.queries))
    if len(everything) < 2:
        return []
    queries = [one.text for one in in_order(inquiry.queries) if one.origin != "question"]

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        # A subtle difference may show only in the quotes, which a small research can afford.
        statements = summaries(facts, quoted=len(everything) <= _FEW_FACTS)
        data = [
            *bulleted("Queries", queries),
            *statements,
            *known_conflicts(inquiry.conflicts, facts),
        ]
        return Prompt(compose(request(inquiry.brief), data), facts)

    shown, reply = await JUDGE.sized(100 * len(everything)).ask(model, everything, lay_out)
    conflicts = (_conflict(found, shown.items, inquiry) for found in reply.conflicts)
    return by_severity(filter(None, conflicts))


def _conflict(found: Conflicting, facts: Sequence[Fact], inquiry: Inquiry) -> DraftConflict | None:
    """Return the conflict, if two of its sides have statements of their own."""
    sides: dict[int, DraftSide] = {}
    taken: set[str] = set()
    for place, side in enumerate(found.sides, 1):
        own = [fact for fact in pick(facts, side.statements) if taken.isdisjoint(fact.ids)]
        if own:
            first = own[0].statements[0]
            label = side.label or first.structure.value_text or first.text
            sides[place] = DraftSide(label, tuple(id for fact in own for id in fact.ids))
            taken.update(sides[place].statements)
    if len(sides) < 2:
        return None
    query = max(in_order(inquiry.queries), key=lambda q: sum(s.id in taken for s in q.statements))
    chosen = found.preferred if found.proposal == "prefer" else None
    preferred = list(sides).index(chosen) if chosen in sides else None
    known = (
        conflict.id
        for conflict in pick(by_severity(inquiry.conflicts), [found.known])
        if any(taken.intersection(side.statements) for side in conflict.sides)
    )
    return DraftConflict(
        point=found.point or query.text,
        query=query.id,
        kind=found.kind,
        sides=tuple(sides.values()),
        severity=weight(found.severity),
        explanation=found.explanation,
        proposal="open" if found.proposal == "prefer" and preferred is None else found.proposal,
        preferred=preferred,
        id=next(known, None),
    )

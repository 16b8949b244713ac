"""Has a model choose what the report says, and where."""

from collections.abc import Sequence
from typing import Annotated

from ...middleware.errors import BadReply
from ...middleware.model import Model
from ..records import DraftConflict, Heading, Inquiry, Outline
from .asking import Step
from .facts import (
    Fact,
    cited,
    direct_answers,
    gather,
    in_order,
    in_turns,
    known_conflicts,
    summaries,
)
from .prompt_format import Prompt, bulleted, compose, request
from .replies import AtMost, Numbers, Reply, Text


class Section(Reply):
    """A heading, and the numbers of its statements in reading order."""

    title: Text = ""
    statements: Numbers = []


class OutlineReply(Reply):
    """The plan of the report."""

    answer: Numbers
    sections: Annotated[list[Section], AtMost(6)] = []
    unanswered: Annotated[list[Text], AtMost(4)] = []


OUTLINE = Step(
    name="outline",
    agent="Reporter",
    reply=OutlineReply,
    max_input=6000,
    max_output=800,
    for_report=True,
)


async def outline(model: Model, inquiry: Inquiry) -> Outline:
    """Return an outline that has each statement in one place at most."""
    everything = gather(in_turns(inquiry.queries))
    if not everything:
        return Outline((), unanswered=(inquiry.brief.question,))
    if direct := direct_answers(inquiry):
        return Outline(_with_other_sides(tuple(one.id for one in direct), inquiry.conflicts))

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        data = [
            *bulleted("Criteria", inquiry.brief.criteria),
            *summaries(facts),
            *known_conflicts(inquiry.conflicts, facts),
        ]
        return Prompt(compose(request(inquiry.brief), data), facts)

    shown, reply = await OUTLINE.sized(40 * len(everything)).ask(model, everything, lay_out)
    answer = cited(shown.items, reply.answer)
    if reply.answer and not answer:
        raise BadReply("The model's answer rests only on statements that do not exist.")
    answer = _with_other_sides(answer, inquiry.conflicts)
    placed = set(answer)
    headings: list[Heading] = []
    for section in reply.sections:
        ids = tuple(id for id in cited(shown.items, section.statements) if id not in placed)
        if ids:
            placed.update(ids)
            queries = [
                q for q in in_order(inquiry.queries) if any(s.id in ids for s in q.statements)
            ]
            title = section.title or queries[-1].text
            headings.append(Heading(title, tuple(query.id for query in queries), ids))
    return Outline(answer, tuple(headings), tuple(dict.fromkeys(filter(None, reply.unanswered))))


def _with_other_sides(
    answer: tuple[str, ...], conflicts: Sequence[DraftConflict]
) -> tuple[str, ...]:
    """An answer that takes one side of an unsettled contradiction gets the others too."""
    for conflict in conflicts:
        absent = [side for side in conflict.sides if set(answer).isdisjoint(side.statements)]
        takes_a_side = len(absent) < len(conflict.sides)
        if takes_a_side and (conflict.kind, conflict.proposal) == ("fact", "open"):
            answer += tuple(id for side in absent for id in side.statements[:1])
    return answer

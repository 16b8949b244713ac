"""Has a model choose what the report says, and where."""

from collections.abc import Sequence
from typing import Annotated

from ...middleware.errors import BadReply
from ...middleware.model import Model
from ..base import DraftConflict, Heading, Inquiry, Outline
from .asking import Step
from .facts import Fact, cited, conflicts, gather, in_order, in_turns, summaries
from .prompt_format import Prompt, compose, inert, request, titled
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
    everything = gather(in_turns(inquiry.topics))
    if not everything:
        return Outline((), unanswered=(inquiry.brief.question,))

    def lay_out(facts: Sequence[Fact]) -> Prompt[Fact]:
        data = [
            *titled("Criteria", (f"- {inert(text)}" for text in inquiry.brief.criteria)),
            *summaries(facts),
            *conflicts(inquiry.disputes, facts),
        ]
        return Prompt(compose(request(inquiry.brief), data), facts)

    shown, reply = await OUTLINE.sized(40 * len(everything)).ask(model, everything, lay_out)
    answer = cited(shown.items, reply.answer)
    if reply.answer and not answer:
        raise BadReply("The model's answer rests only on statements that do not exist.")
    answer = _with_rivals(answer, inquiry.disputes)
    placed = set(answer)
    headings: list[Heading] = []
    for section in reply.sections:
        ids = tuple(id for id in cited(shown.items, section.statements) if id not in placed)
        if ids:
            placed.update(ids)
            topics = [t for t in in_order(inquiry.topics) if any(s.id in ids for s in t.statements)]
            title = section.title or topics[-1].text
            headings.append(Heading(title, tuple(topic.id for topic in topics), ids))
    return Outline(answer, tuple(headings), tuple(dict.fromkeys(filter(None, reply.unanswered))))


def _with_rivals(answer: tuple[str, ...], disputes: Sequence[DraftConflict]) -> tuple[str, ...]:
    """An answer that takes one side of an unsettled contradiction gets the others too."""
    for dispute in disputes:
        absent = [side for side in dispute.sides if set(answer).isdisjoint(side.statements)]
        if (dispute.kind, dispute.proposal) == ("fact", "open") and len(absent) < len(
            dispute.sides
        ):
            answer += tuple(id for side in absent for id in side.statements[:1])
    return answer

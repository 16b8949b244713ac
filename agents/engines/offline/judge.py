"""Finding conflicts without a model: ask what each source answers, and compare the answers."""

from ...text.asking import read_question
from ..base import Dispute, Inquiry, Position
from .rivals import rival_answers


def judge(inquiry: Inquiry) -> list[Dispute]:
    """Return the disputed points."""
    disputes: list[Dispute] = []
    for topic in inquiry.topics[:1]:
        for asked in read_question(topic.text):
            sides = rival_answers(asked, topic.statements)
            if len(sides) > 1:
                positions = [Position(s[0].label, tuple(o.statement.id for o in s)) for s in sides]
                disputes.append(
                    Dispute(point=asked.text, query=topic.id, kind="fact", sides=tuple(positions))
                )
    return disputes

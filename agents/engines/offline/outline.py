"""Choosing the quotes of a report, and where each goes."""

from ....store.views.records import StatementView
from ..base import Heading, Inquiry, Outline
from .picks import Picks
from .threads import threads_of


def outline(inquiry: Inquiry) -> Outline:
    """Put the best answer to each part on top, and further findings under their topics."""
    threads = threads_of(inquiry.topics)
    picks = Picks()
    answer = [s for thread in threads for s in picks.take(thread.answers, 1)]
    found: dict[str, list[StatementView]] = {thread.topic.id: [] for thread in threads}
    for _ in range(12):
        for thread in threads:
            if picks.size < 6000:
                found[thread.topic.id] += picks.take(thread.answers, 1)
    sections = [
        Heading(t.topic.text, (t.topic.id,), tuple(s.id for s in found[t.topic.id]))
        for t in threads
        if found[t.topic.id]
    ]
    return Outline(
        tuple(s.id for s in answer),
        tuple(sections),
        tuple(t.topic.text for t in threads if not t.answers),
    )

"""An inquiry's topics, gathered under the parts of the question that they serve."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....store.views.records import StatementView
from ...text.clauses import is_clause
from ..base import DraftConflict, QueryView
from .answering import answers_to, on_the_point

_DISPUTED = 0.01  # The fit of a statement that answers a part only as a side of a dispute.
_PLANNED = ("plan", "horizontal")
_FIRST_HAND = ("question", "user", *_PLANNED)


@dataclass(frozen=True)
class Thread:
    """A part of the question, with the topics that went deeper into it.

    Attributes:
        answers: The statements that answer the part itself, best first.
    """

    topic: QueryView
    deeper: tuple[QueryView, ...]
    answers: tuple[StatementView, ...]

    @property
    def is_clause(self) -> bool:
        """Whether it is a piece of a long question, and no question by itself."""
        return is_clause(self.topic.text)


def threads_of(topics: Sequence[QueryView], disputes: Sequence[DraftConflict] = ()) -> list[Thread]:
    """Return a thread for each part, in order. The whole question is one, unless others ask it."""
    by_id = {topic.id: topic for topic in topics}

    def head(topic: QueryView) -> QueryView:
        parent = by_id.get(topic.parent or "")
        return topic if topic.origin in _FIRST_HAND or parent is None else head(parent)

    threads: list[Thread] = []
    for top in (topic for topic in topics if head(topic) is topic):
        deeper = tuple(topic for topic in topics if topic is not top and head(topic) is top)
        reworded = [s for topic in deeper if topic.origin == "reworded" for s in answers_to(topic)]
        answers = answers_to(top, disputes) or on_the_point(top.text, reworded)
        threads.append(Thread(top, deeper, tuple(answers)))
    planned = [thread for thread in threads if thread.topic.origin in _PLANNED]
    if planned and not any(thread.is_clause for thread in planned):
        return [thread for thread in threads if thread.topic.origin != "question"]
    return threads


def part_answered(statement: StatementView, parts: Sequence[Thread]) -> Thread | None:
    """Return the part that a statement answers best, and among equals the first."""

    def fit(part: Thread) -> float:
        found = (answer.relevance for answer in part.answers if answer.id == statement.id)
        if part.answers:
            return next(found, 0.0) / part.answers[0].relevance
        return _DISPUTED * any(s.id == statement.id and s.conflicts for s in part.topic.statements)

    return max(parts, key=fit, default=None)

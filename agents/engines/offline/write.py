"""Writing a section out of quotes."""

from collections.abc import Sequence

from ....ontology.text import one_line
from ....store.views.records import StatementView
from ..base import Assignment, DraftSentence
from .threads import Thread, threads_of


def write(assignment: Assignment) -> list[DraftSentence]:
    """Return each statement's quotes, word for word; in the opening, under the part they answer."""
    if assignment.faults:
        # Quotes cannot be put in other words.
        return [sentence for sentence, _ in assignment.faults]
    parts = threads_of(assignment.topics) if assignment.opening else []
    if len(parts) < 2 or any(part.is_clause for part in parts):
        parts = []
    sentences: list[DraftSentence] = []
    for number, statement in enumerate(assignment.statements):
        part = _part_answered(statement, parts)
        if part and part.topic.text not in (sentence.text for sentence in sentences):
            parts = parts[parts.index(part) :]
            sentences.append(
                DraftSentence(
                    text=part.topic.text, kind="process", style="heading", block=2 * number
                )
            )
        sentences += [
            DraftSentence(
                text=one_line(quote.text),
                statements=(statement.id,),
                style="quote",
                block=2 * number + 1,
            )
            for quote in statement.quotes
        ]
    return sentences


def _part_answered(statement: StatementView, parts: Sequence[Thread]) -> Thread | None:
    """Return the part that a statement answers best, and among equals the first."""

    def fit(part: Thread) -> float:
        found = (answer.relevance for answer in part.answers if answer.id == statement.id)
        return next(found, 0.0) / part.answers[0].relevance if part.answers else 0.0

    return max(parts, key=fit, default=None)

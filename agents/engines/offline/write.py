"""Writing a section out of quotes."""

from ....ontology.text import one_line
from ..base import Assignment, DraftSentence
from .threads import part_answered, threads_of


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
        part = part_answered(statement, parts)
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

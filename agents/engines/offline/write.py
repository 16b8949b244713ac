"""Writing a section out of quotes."""

from ....ontology.text import one_line
from ..base import Assignment, DraftSentence


def write(assignment: Assignment) -> list[DraftSentence]:
    """Return each statement's quotes, word for word."""
    statements = assignment.statements
    if assignment.faults:
        by_id = {statement.id: statement for statement in statements}
        cited = [sentence.statements[:1] for sentence, _ in assignment.faults]
        statements = [by_id[id] for ids in cited for id in ids if id in by_id]
    return [
        DraftSentence(
            text=one_line(quote.text), statements=(statement.id,), style="quote", block=block
        )
        for block, statement in enumerate(statements)
        for quote in statement.quotes
    ]

"""Writes a section out of quotes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....ontology.text import one_line
from ....store.views.records import StatementView
from ...meaning.base import Meaning
from ..records import Assignment, DraftSentence, Inquiry
from .answers import parts
from .outline import opening


def write(meaning: Meaning, assignment: Assignment) -> list[DraftSentence]:
    """Return each statement's quotes, word for word; in the opening, under the part they answer."""
    if assignment.faults:
        return [sentence for sentence, _ in assignment.faults]  # Quotes cannot be reworded.
    groups = _by_part(meaning, assignment) if assignment.opening else [("", assignment.statements)]
    blocks: list[list[DraftSentence]] = []
    for title, statements in groups:
        if title and statements:
            blocks.append([DraftSentence(text=title, kind="process", style="heading")])
        blocks += [list(_quotes(one, marked=assignment.opening)) for one in statements]
    return [replace(one, block=number) for number, block in enumerate(blocks) for one in block]


def _by_part(meaning: Meaning, assignment: Assignment) -> list[tuple[str, Sequence[StatementView]]]:
    """Group the opening's statements by the part that they answer. The rest come last."""
    inquiry = Inquiry(
        brief=assignment.brief, queries=assignment.queries, conflicts=assignment.conflicts
    )
    given, own = {one.id for one in assignment.statements}, parts(assignment.queries)
    groups = [
        (
            part.text if len(own) > 1 else "",
            [one for one in opening(meaning, inquiry, part) if one.id in given],
        )
        for part in own
    ]
    placed = {one.id for _, statements in groups for one in statements}
    return [*groups, ("", [one for one in assignment.statements if one.id not in placed])]


def _quotes(statement: StatementView, *, marked: bool) -> Iterator[DraftSentence]:
    """Yield a statement's quotes. A table's cell is given with its headers, as code worded it."""
    for quote in statement.said:
        text = one_line(quote.text)
        yield DraftSentence(
            text=text,
            statements=(statement.id,),
            style=quote.style,
            highlight=statement.answer if marked and (statement.answer or "") in text else None,
        )

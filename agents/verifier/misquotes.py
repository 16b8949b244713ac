"""Finds where an article's figure is not that of the document which it cites."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from ...ontology.structure import Structure
from ...store.views.records import StatementView
from ..engines.records import ANSWERS, DraftConflict, DraftSide, Inquiry, QueryView
from ..inquiry import statements_in
from ..text.agreement import agree, comparable, same_time
from ..text.quantities import read_quantities, read_value


def with_misquotes(inquiry: Inquiry, drafts: Sequence[DraftConflict]) -> list[DraftConflict]:
    """Return an engine's conflicts with those it missed, each article second to its document."""
    known = statements_in(inquiry)
    conflicts = list(drafts)
    for found in (one for query in inquiry.queries for one in _misquotes(query)):
        article, document = (side.statements[0] for side in found.sides)
        if not any(_opposes(one, article, document) for one in (*conflicts, *inquiry.conflicts)):
            conflicts.append(found)
    return [_preferring_the_document(conflict, known) for conflict in conflicts]


def _misquotes(query: QueryView) -> Iterator[DraftConflict]:
    answers = [one for one in query.statements if one.relevance >= ANSWERS]
    for article in (one for one in answers if one.relays):
        cited = [one for one in query.statements if one.quotes[0].source == article.relays]
        if not (figure := _figure(article)):
            continue
        # A document has many figures, and an article may well have picked another of them.
        if any(agree(figure, one.value) for s in cited for one in read_quantities(s.quoted)):
            continue
        for document in (one for one in cited if one in answers):
            own = _figure(document)
            timely = same_time(article.structure.time, document.structure.time)
            if own and timely and comparable(figure, own) and not agree(figure, own):
                sides = (
                    DraftSide(value.value_text or "", (one.id,))
                    for one, value in ((article, figure), (document, own))
                )
                yield DraftConflict(
                    point=query.text, query=query.id, kind="fact", sides=tuple(sides), severity=0.9
                )
                break


def _figure(statement: StatementView) -> Structure | None:
    values = (read_value(statement.answer or ""), statement.structure)
    return next((one for one in values if isinstance(one.value, Decimal)), None)


def _opposes(conflict: DraftConflict, *statements: str) -> bool:
    return all(any(one in side.statements for side in conflict.sides) for one in statements)


def _preferring_the_document(
    conflict: DraftConflict, known: dict[str, StatementView]
) -> DraftConflict:
    """If every other side only passes on one side's source, the others misquote it."""
    sides = [[known[one] for one in side.statements if one in known] for side in conflict.sides]
    for number, side in enumerate(sides):
        sources = {one.quotes[0].source for one in side}
        others = [each for each in sides if each is not side]
        misquote = all(any(one.relays in sources for one in each) for each in others)
        if others and misquote and conflict.kind != "scope":
            return replace(conflict, kind="source_quality", proposal="prefer", preferred=number)
    return conflict

"""Statements that only pass on the word of another source, and so are no independent support."""

from collections.abc import Iterator, Sequence

from ...ontology.records import Statement
from ...store import GraphManager
from ...store.views.records import Quote, StatementView
from ...store.views.statements import statement_views
from ..text.terms import terms


def link_relays(graph: GraphManager, statements: Sequence[Statement]) -> None:
    """Among those that agree with these, link each that credits another's source to that source."""
    with graph.transaction():
        for group in _agreeing_groups(graph, statements):
            for statement, source in find_relays(statement_views(graph, group)).items():
                graph.update_node(statement, relays=source)


def _agreeing_groups(
    graph: GraphManager, statements: Sequence[Statement]
) -> Iterator[Sequence[str]]:
    for original in sorted({one.duplicate_of or one.id for one in statements}):
        if twins := graph.linking(Statement, "duplicate_of", original):
            yield [original, *(one.id for one in twins)]
    for conflict in sorted({conflict for one in statements for conflict in one.has_conflict}):
        yield from (side.members for side in graph.sides(conflict))


def find_relays(agreeing: Sequence[StatementView]) -> dict[str, str]:
    """Map the id of each statement that credits the source of another to that source's id."""
    quoted = [one for one in agreeing if one.quotes]
    credited = {
        one.id: [other for other in quoted if _credits(one, other.quotes[0])] for one in quoted
    }
    # Only a source that credits nobody is a first-hand one, so two never point at each other.
    return {
        one.id: firsthand.quotes[0].origin
        for one in quoted
        if not one.relays
        for firsthand in [o for o in credited[one.id] if not (credited[o.id] or o.relays)][:1]
    }


def _credits(statement: StatementView, other: Quote) -> bool:
    """Say whether a statement is attributed to the publisher or an author of another source."""
    own = statement.quotes[0]
    attributed = statement.speaker or statement.structure.standing
    if not attributed or own.origin == other.origin:
        return False
    speaker = statement.speaker or ""
    said = set(terms(f"{speaker} {statement.quoted}"))
    # A description, such as "the auditor", fits a name that holds its noun.
    noun = speaker.rpartition(" ")[2]
    description = set(terms(noun)) if noun.islower() else set[str]()
    for name in {other.publisher, *other.authors} - {own.publisher, *own.authors}:
        words = set(terms(name or ""))
        if words and (words <= said or description & words):
            return True
    return False

"""Whether the sources are about what a question names, and are the ones that it asks about."""

from collections.abc import Sequence

from ....store.views.records import StatementView
from ...text.clauses import is_clause, is_plain_question
from ...text.concepts import names_in
from ...text.mentions import mentions, uncapitalised_names
from ...text.outlets import cited_outlets
from ..base import Inquiry, QueryView
from .overlap import closeness, unknown_names

_CLOSE = 0.53


def what_is_absent(inquiry: Inquiry, topic: QueryView) -> str | None:
    """Say why the sources cannot answer a topic, however like their words are, if that is so."""
    asked = inquiry.brief.question if is_clause(topic.text) else topic.text
    found = [statement for each in inquiry.topics for statement in each.statements]
    outlets = cited_outlets(asked)
    names = [name for name in names_in(asked) if not any(name in one for one in outlets)]
    unknown = [name for name in unknown_names(asked, found) if name in names]
    unknown += [
        name
        for name in uncapitalised_names(asked)
        if not any(mentions(f"{q.text} {q.title or ''}", name) for s in found for q in s.quotes)
    ]
    if unknown and 3 * len(unknown) >= len(names):
        return f"No passage that was found mentions {' or '.join(unknown)}."
    absent = _not_among(outlets, found)
    if absent and 2 * len(absent) >= len(outlets):
        return f"No passage that was found is from {' or '.join(absent)}."
    if not is_plain_question(topic.text) and all(
        closeness(each.text, each.statements) < _CLOSE for each in inquiry.topics
    ):
        return "No passage that was found has more than a few of the question's words."
    return None


def _not_among(outlets: Sequence[str], statements: Sequence[StatementView]) -> list[str]:
    quotes = [quote for statement in statements for quote in statement.quotes]
    # A file that names no publisher, or a page known only by its host, could be from anyone.
    if any(not quote.publisher or quote.publisher.islower() for quote in quotes):
        return []
    sources = " ".join(sorted({f"{quote.publisher} {quote.title}" for quote in quotes}))
    return [name for name in outlets if not mentions(sources, name)]

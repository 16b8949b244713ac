"""Grouping findings under the phrases that they share."""

from collections.abc import Sequence

from ....store.views.records import StatementView
from ..base import Heading, Inquiry
from .phrases import key_phrases

_MOST_TOPICS = 6
_ONE_SECTION = 5


def by_topic(inquiry: Inquiry, statements: Sequence[StatementView]) -> list[Heading]:
    """Return a section for each phrase that several quotes share, and one for the rest."""
    phrases = key_phrases(statements, inquiry.brief.question, _MOST_TOPICS)
    placed = {statement.id for phrase in phrases for statement in phrase.statements}
    if len(statements) <= _ONE_SECTION or 2 * len(placed) < len(statements):
        # The Reporter words a missing title in the report's language.
        return [section(inquiry, "", statements)] if statements else []
    sections = [section(inquiry, p.text[0].upper() + p.text[1:], p.statements) for p in phrases]
    rest = [statement for statement in statements if statement.id not in placed]
    return sections + [section(inquiry, "Other findings", rest)] * bool(rest)


def section(inquiry: Inquiry, title: str, statements: Sequence[StatementView]) -> Heading:
    """Return a section of these quotes, in the order of their dates."""
    ids = tuple(statement.id for statement in sorted(statements, key=_date))
    topics = (topic for topic in inquiry.topics if any(s.id in ids for s in topic.statements))
    return Heading(title, tuple(topic.id for topic in topics), ids)


def _date(statement: StatementView) -> tuple[str, str, int]:
    """Order quotes as they were published, and those of one document as it has them."""
    quote = statement.quotes[0]
    return quote.published or "9999", quote.url, quote.start

"""Whether the sources are about what a question names, and are the ones that it asks about."""

from collections.abc import Sequence

from ....store.views.records import StatementView
from ...text.concepts import names_in
from ...text.mentions import mentions
from ...text.outlets import cited_outlets
from ..base import Inquiry
from .answering import unknown_names
from .threads import Thread

_TOLERATED = 1 / 3


def is_covered(inquiry: Inquiry, part: Thread) -> bool:
    """Sources that never name what is asked about do not answer, however like their words are."""
    asked = inquiry.brief.question if part.is_clause else part.topic.text
    found = [statement for topic in inquiry.topics for statement in topic.statements]
    if len(unknown_names(asked, found)) >= _TOLERATED * max(1, len(names_in(asked))):
        return False
    return 2 * len(absent_outlets(asked, found)) <= len(cited_outlets(asked))


def absent_outlets(question: str, statements: Sequence[StatementView]) -> list[str]:
    """Return the publishers whose articles a question asks about, and no statement is from."""
    quotes = [quote for statement in statements for quote in statement.quotes]
    # A file that names no publisher, or a page known only by its host, could be from anyone.
    if any(not quote.publisher or quote.publisher.islower() for quote in quotes):
        return []
    sources = " ".join(sorted({f"{quote.publisher} {quote.title}" for quote in quotes}))
    return [name for name in cited_outlets(question) if not mentions(sources, name)]

"""Groups the statements of a briefing by the names that they keep bringing up."""

from collections import Counter
from collections.abc import Sequence

from ....store.views.records import StatementView
from ...text.names import find_names
from ...text.terms import terms


def recurring_names(statements: Sequence[StatementView], question: str) -> list[str]:
    """Return the names that several sources have and the question lacks, the commonest first."""
    sources: dict[str, set[str]] = {}
    for statement in statements:
        quote = statement.quotes[0]
        for name in find_names(statement.text):
            if name.text != quote.publisher:
                sources.setdefault(name.text, set()).add(quote.origin)
    chosen: list[str] = []
    taken = set(terms(question))
    for name, count in Counter({name: len(s) for name, s in sources.items()}).most_common():
        if count > 1 and not taken.issuperset(terms(name)[:1]):
            chosen.append(name)
            taken.update(terms(name))
    return chosen


def by_topic(
    statements: Sequence[StatementView], topics: Sequence[str]
) -> dict[str, list[StatementView]]:
    """Put each statement under the first topic that it or its title names, or else under ""."""
    groups: dict[str, list[StatementView]] = {}
    for statement in statements:
        words = terms(f"{statement.text} {statement.quotes[0].title or ''}")
        named = [topic for topic in topics if set(terms(topic)[:1]) & set(words)]
        topic = min(named, key=lambda topic: words.index(terms(topic)[0]), default="")
        groups.setdefault(topic, []).append(statement)
    return groups


def newest_first(statements: Sequence[StatementView]) -> list[StatementView]:
    """Sort by the source's date and, within a source, as it tells them."""
    in_order = sorted(statements, key=lambda one: (one.quotes[0].url, one.quotes[0].start))
    return sorted(in_order, key=lambda one: one.quotes[0].published or "", reverse=True)

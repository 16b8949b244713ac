"""Groups the statements of a briefing by the names that their stories keep bringing up."""

from collections import Counter
from collections.abc import Sequence

from ....store.views.records import StatementView
from ...text.names import find_names
from ...text.terms import terms

OPENING = 900
"""The characters in which a story tells its main event."""


def is_opening(statement: StatementView) -> bool:
    """Say whether a statement is from the start of its source."""
    return statement.quotes[0].start < OPENING


def recurring_names(statements: Sequence[StatementView], question: str) -> list[str]:
    """Return the names that several sources have and the question lacks, the commonest first."""
    sources: dict[str, set[str]] = {}
    spellings: dict[str, list[str]] = {}
    for statement in statements:
        quote = statement.quotes[0]
        for name in find_names(statement.text):
            # "Lumen" and "Lumen Games" are one name.
            if name.text != quote.publisher and (key := "".join(terms(name.text, "en")[:1])):
                sources.setdefault(key, set()).add(quote.origin)
                spellings.setdefault(key, []).append(name.text)
    counts = Counter({key: len(found) for key, found in sources.items()})
    return [
        Counter(spellings[key]).most_common(1)[0][0]
        for key, count in counts.most_common()
        if count > 1 and key not in terms(question, "en")
    ]


def by_topic(
    statements: Sequence[StatementView], topics: Sequence[str]
) -> dict[str, list[StatementView]]:
    """Group statements, newest first, under the topic that their story names most, or under "".

    Where one source has them all, each statement goes by its own words.
    """
    stories: dict[str, list[StatementView]] = {}
    is_single = len({one.quotes[0].origin for one in statements}) == 1
    for statement in newest_first(statements):
        story_id = statement.id if is_single else statement.quotes[0].origin
        stories.setdefault(story_id, []).append(statement)
    groups: dict[str, list[StatementView]] = {topic: [] for topic in (*topics, "")}
    for story in stories.values():
        words = terms(
            " ".join([story[0].quotes[0].title or "", *(one.text for one in story)]), "en"
        )
        counts = {one: words.count(terms(one, "en")[0]) for one in topics}
        topic = max(filter(counts.__getitem__, topics), key=counts.__getitem__, default="")
        groups[topic] += story[:2]
    return {topic: own for topic, own in groups.items() if own}


def newest_first(statements: Sequence[StatementView]) -> list[StatementView]:
    """Sort by the source's date and, within a source, as it tells them."""
    in_order = sorted(statements, key=lambda one: (one.quotes[0].url, one.quotes[0].start))
    return sorted(in_order, key=lambda one: one.quotes[0].published or "", reverse=True)

"""The findings below a report's answer, grouped under titles."""

from collections.abc import Sequence
from itertools import zip_longest

from ....store.views.records import StatementView
from ...text.answers import asked_for
from ...text.context import stands_alone
from ..base import Heading
from .answering import answers_to, wording
from .phrases import key_phrases
from .picks import Picks
from .threads import Thread

_CHARACTERS = 6_500
_NEAR_BEST = 0.62
_MOST_ON_A_VALUE = 3
_MOST_ON_A_PART = 9
_MOST_ON_A_SUBJECT = 18
_MOST_TOPICS = 5


def findings(
    question: str, parts: Sequence[Thread], threads: Sequence[Thread], picks: Picks
) -> list[Heading]:
    """Return the sections. A single narrow question gets none, since its answer says it all."""
    if len(parts) == 1 and _is_narrow(parts[0]):
        return []
    # Where a question was cut into clauses, some sentences answer only the whole of it.
    is_cut = not all(part.topic.text.endswith(("?", "？")) for part in parts)
    parts = [*parts, threads[-1]] if is_cut and threads[-1] not in parts else parts
    most = _MOST_ON_A_SUBJECT if len(parts) == 1 else _MOST_ON_A_PART
    found: list[list[StatementView]] = [[] for _ in parts]
    waiting = [iter(_candidates(part)) for part in parts]
    for turn in range(most):
        for part, candidates, taken in zip(parts, waiting, found, strict=True):
            if picks.size < _CHARACTERS and not (_is_narrow(part) and turn >= _MOST_ON_A_VALUE):
                taken += picks.take(candidates, 1)
    if is_cut or len(parts) == 1:
        in_turns = [statement for turn in zip_longest(*found) for statement in turn if statement]
        return _by_topic(question, in_turns, threads)
    return [
        Heading(part.topic.text, part.ids, tuple(s.id for s in sorted(taken, key=_date)))
        for part, taken in zip(parts, found, strict=True)
        if taken
    ]


def _is_narrow(part: Thread) -> bool:
    return asked_for(part.topic.text) not in (None, "cause")


def _candidates(part: Thread) -> list[StatementView]:
    """Return a part's good answers, in turns with those of its follow-up queries."""
    lists = [part.answers, *map(answers_to, part.deeper)]
    good = [[s for s in found if s.relevance >= _NEAR_BEST * found[0].relevance] for found in lists]
    in_turns = [statement for turn in zip_longest(*good) for statement in turn if statement]
    return [statement for statement in in_turns if stands_alone(wording(statement))]


def _by_topic(
    question: str, statements: Sequence[StatementView], threads: Sequence[Thread]
) -> list[Heading]:
    phrases = key_phrases(statements, question, _MOST_TOPICS)
    groups = [(phrase.text[0].upper() + phrase.text[1:], phrase.statements) for phrase in phrases]
    rest = tuple(s for s in statements if not any(s in members for _, members in groups))
    if rest:
        groups.append(("Other findings" if groups else "Findings", rest))
    topics = [topic for thread in threads for topic in (thread.topic, *thread.deeper)]
    headings: list[Heading] = []
    for title, members in groups:
        ids = tuple(statement.id for statement in members)
        queries = tuple(t.id for t in topics if any(s.id in ids for s in t.statements))
        headings.append(Heading(title, queries, ids))
    return headings


def _date(statement: StatementView) -> tuple[str, str, int]:
    """Order quotes as they were published, and those of one document as it has them."""
    quote = statement.quotes[0]
    return quote.published or "9999", quote.url, quote.start

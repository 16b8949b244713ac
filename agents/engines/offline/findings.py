"""The findings below a report's answer, grouped under titles."""

from collections.abc import Sequence
from itertools import zip_longest

from ....store.views.records import StatementView
from ...text.answers import asked_for, is_open_ended
from ...text.clauses import is_plain_question
from ...text.concepts import framing_terms
from ...text.context import stands_alone
from ...text.terms import terms
from ...text.wordlists import word_patterns
from ..base import Heading, Inquiry
from .answering import answers_to, near_best, on_the_point, wording
from .phrases import key_phrases
from .picks import Picks
from .threads import Thread

_CHARACTERS = 6_500
_NEAR_BEST = 0.68
_NEAR_BEST_CLAUSE = 0.5
_MOST_ON_A_FACT = 3
_MOST_ON_A_PART = 9
_MOST_ON_A_SUBJECT = 18
_MOST_TOPICS = 5
_ALIKE = 3
_VERY_NEAR_BEST = 0.78


def findings(inquiry: Inquiry, parts: Sequence[Thread], picks: Picks) -> list[Heading]:
    """Return the sections. A single narrow question gets none, since its answer says it all."""
    if len(parts) == 1 and asked_for(parts[0].topic.text) and _is_narrow(parts[0]):
        return []
    most = _MOST_ON_A_SUBJECT if len(parts) == 1 else _MOST_ON_A_PART
    found: list[list[StatementView]] = [[] for _ in parts]
    waiting = [iter(_candidates(part)) for part in parts]
    for turn in range(most):
        for part, candidates, taken in zip(parts, waiting, found, strict=True):
            if picks.size < _CHARACTERS and not (_is_narrow(part) and turn >= _MOST_ON_A_FACT):
                taken += picks.take(candidates, 1)
    if len(parts) == 1 or any(part.is_clause for part in parts):
        return _by_topic(inquiry, _in_turns(found))
    return [
        Heading(part.topic.text, part.ids, tuple(s.id for s in sorted(taken, key=_date)))
        for part, taken in zip(parts, found, strict=True)
        if taken
    ]


def _is_narrow(part: Thread) -> bool:
    return is_plain_question(part.topic.text) and not is_open_ended(part.topic.text)


def _candidates(part: Thread) -> list[StatementView]:
    """Return a part's good answers, in turns with those of its follow-up queries."""
    if _is_narrow(part):
        supposing = word_patterns("manner")["supposing"]
        good = near_best(part.answers, _VERY_NEAR_BEST)
        found = [statement for statement in good if not supposing.search(wording(statement))]
    else:
        share = _NEAR_BEST if is_plain_question(part.topic.text) else _NEAR_BEST_CLAUSE
        lists = [part.answers, *(on_the_point(part.topic.text, answers_to(t)) for t in part.deeper)]
        found = _in_turns([near_best(answers, share) for answers in lists])
    return [statement for statement in found if stands_alone(wording(statement))]


def _in_turns(lists: Sequence[Sequence[StatementView]]) -> list[StatementView]:
    return [statement for turn in zip_longest(*lists) for statement in turn if statement]


def _by_topic(inquiry: Inquiry, statements: Sequence[StatementView]) -> list[Heading]:
    """Group statements by the phrases that they share, and the rest with their nearest group."""
    asked = set(terms(inquiry.brief.question))
    phrases = key_phrases(statements, inquiry.brief.question, _MOST_TOPICS)
    titles = {s.id: p.text[0].upper() + p.text[1:] for p in phrases for s in p.statements}
    placed = [statement for statement in statements if statement.id in titles]
    groups: dict[str, list[str]] = {title: [] for title in titles.values()}
    for statement in statements:
        nearest = max(placed, key=lambda other: _likeness(statement, other, asked), default=None)
        title = "Other findings" if placed else "Findings"
        if nearest and _likeness(statement, nearest, asked) >= _ALIKE:
            title = titles[nearest.id]
        groups.setdefault(titles.get(statement.id, title), []).append(statement.id)
    return [
        Heading(
            title,
            tuple(t.id for t in inquiry.topics if any(s.id in ids for s in t.statements)),
            tuple(ids),
        )
        for title, ids in groups.items()
    ]


def _likeness(one: StatementView, other: StatementView, asked: set[str]) -> int:
    shared = set(terms(wording(one))).intersection(terms(wording(other))) - asked - framing_terms()
    return len(shared) + 2 * (one.quotes[0].url == other.quotes[0].url)


def _date(statement: StatementView) -> tuple[str, str, int]:
    """Order quotes as they were published, and those of one document as it has them."""
    quote = statement.quotes[0]
    return quote.published or "9999", quote.url, quote.start

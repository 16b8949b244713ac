"""The findings below a report's answer, grouped under titles."""

from collections.abc import Sequence
from itertools import zip_longest

from ....store.views.records import StatementView
from ...text.answers import asked_for, is_open_ended
from ...text.context import stands_alone
from ...text.questions import clauses_of, parts_of
from ...text.wordlists import word_patterns
from ..base import Heading
from .answering import answers_to, on_the_point, wording
from .phrases import key_phrases
from .picks import Picks
from .threads import Thread

_CHARACTERS = 6_500
_NEAR_BEST = 0.62
_MOST_ON_A_FACT = 3
_MOST_ON_A_PART = 9
_MOST_ON_A_SUBJECT = 18
_MOST_TOPICS = 5
_SHORT_QUESTION = 15
_VERY_NEAR_BEST = 0.78


def findings(
    question: str, parts: Sequence[Thread], threads: Sequence[Thread], picks: Picks
) -> list[Heading]:
    """Return the sections. A single narrow question gets none, since its answer says it all."""
    is_cut = bool(clauses_of(question)) and len(parts_of(question)) == 1
    if is_cut and threads[-1] not in parts:
        parts = [*parts, threads[-1]]  # Some sentences answer only the whole of a long question.
    if len(parts) == 1 and asked_for(parts[0].topic.text) and _is_narrow(parts[0]):
        return []
    most = _MOST_ON_A_SUBJECT if len(parts) == 1 else _MOST_ON_A_PART
    found: list[list[StatementView]] = [[] for _ in parts]
    waiting = [iter(_candidates(part)) for part in parts]
    for turn in range(most):
        for part, candidates, taken in zip(parts, waiting, found, strict=True):
            if picks.size < _CHARACTERS and not (_is_narrow(part) and turn >= _MOST_ON_A_FACT):
                taken += picks.take(candidates, 1)
    if is_cut or len(parts) == 1:
        return _by_topic(question, _in_turns(found), threads)
    return [
        Heading(part.topic.text, part.ids, tuple(s.id for s in sorted(taken, key=_date)))
        for part, taken in zip(parts, found, strict=True)
        if taken
    ]


def _is_narrow(part: Thread) -> bool:
    text = part.topic.text
    is_clause = part.topic.origin != "question" and not text.endswith(("?", "？"))
    return not is_clause and len(text.split()) <= _SHORT_QUESTION and not is_open_ended(text)


def _candidates(part: Thread) -> list[StatementView]:
    """Return a part's good answers, in turns with those of its follow-up queries."""
    if _is_narrow(part):
        supposing = word_patterns("manner")["supposing"]
        good = _near_best(part.answers, _VERY_NEAR_BEST)
        found = [statement for statement in good if not supposing.search(wording(statement))]
    else:
        lists = [part.answers, *(on_the_point(part.topic.text, answers_to(t)) for t in part.deeper)]
        found = _in_turns([_near_best(answers, _NEAR_BEST) for answers in lists])
    return [statement for statement in found if stands_alone(wording(statement))]


def _near_best(answers: Sequence[StatementView], share: float) -> list[StatementView]:
    return [answer for answer in answers if answer.relevance >= share * answers[0].relevance]


def _in_turns(lists: Sequence[Sequence[StatementView]]) -> list[StatementView]:
    return [statement for turn in zip_longest(*lists) for statement in turn if statement]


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

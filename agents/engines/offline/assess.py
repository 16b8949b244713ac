"""Judging how far each query is answered, and what to search for next."""

from collections.abc import Sequence
from statistics import fmean

from ....store.views.records import StatementView
from ...text.answers import asked_for, is_open_ended
from ...text.clauses import clause_and_setting, is_plain_question
from ...text.concepts import framing_terms
from ...text.synonyms import other_word
from ...text.terms import terms
from ..base import Appraisal, Inquiry, NewQuery, QueryView
from .answering import answers_to, enough
from .overlap import has_every_word
from .phrases import key_phrases
from .plan import queries_for, without_exclusions
from .subjects import what_is_absent

_MOST_SIBLINGS = 3
_MOST_CHILDREN = 3
_BARE = 0.55
_IN_PART = 0.33
_GOOD = 1.8
_QUOTES_OF_AN_ACCOUNT = 8
_LACKING = {"money": "an amount", "number": "a figure", "date": "a date", "cause": "a reason"}


def assess(inquiry: Inquiry, queries: Sequence[str]) -> list[Appraisal]:
    """Appraise the topics with these ids."""
    topics = {topic.id: topic for topic in inquiry.topics}
    searched = {topic.text for topic in inquiry.topics}
    waiting = [q for q in queries_for(inquiry.brief.question) if q.text not in searched]
    # Another engine's plan has its own words for the parts.
    if len(waiting) == len(queries_for(inquiry.brief.question)):
        waiting = []
    appraisals: list[Appraisal] = []
    for topic in (topics[query] for query in queries if query in topics):
        siblings: list[NewQuery] = []
        if topic.origin in ("plan", "horizontal"):
            siblings, waiting = waiting[:_MOST_SIBLINGS], waiting[_MOST_SIBLINGS:]
        appraisals.append(_appraise(inquiry, topic, tuple(siblings)))
    return appraisals


def _appraise(inquiry: Inquiry, topic: QueryView, siblings: tuple[NewQuery, ...]) -> Appraisal:
    parts = [t for t in inquiry.topics if t.origin in ("plan", "horizontal")]
    if topic.origin == "question" and parts:
        # The whole is answered as far as its parts are, and they are followed up one by one.
        coverage = fmean(_coverage(part, _answers(inquiry, part)) for part in parts)
        return Appraisal(query=topic.id, coverage=round(coverage, 2))
    answers = _answers(inquiry, topic)
    if not answers:
        missing = what_is_absent(inquiry, topic) or _missing(topic)
        is_first_try = topic.origin not in ("reworded", "vertical", "claim")
        return Appraisal(
            query=topic.id,
            coverage=_coverage(topic, answers),
            missing=missing if inquiry.brief.language == "en" else None,
            siblings=siblings,
            rewording=_reworded(topic.text) if is_first_try else None,
        )
    lead = answers[0].quotes[0]
    source = lead.publisher or lead.title or lead.url
    return Appraisal(
        query=topic.id,
        coverage=_coverage(topic, answers),
        conclusion=f"The closest answer is from {source}: {answers[0].text}",
        siblings=siblings,
        children=tuple(_children(inquiry, topic)[:_MOST_CHILDREN]),
    )


def _answers(inquiry: Inquiry, topic: QueryView) -> list[StatementView]:
    return [] if what_is_absent(inquiry, topic) else answers_to(topic, inquiry.disputes)


def _coverage(topic: QueryView, answers: Sequence[StatementView]) -> float:
    """Return 0.55 for a bare answer, up to 1 for a full one, and at most 0.25 for none."""
    least = enough(topic.text)
    best = max((statement.relevance for statement in answers or topic.statements), default=0.0)
    if not answers:
        return round(min(1.0, best / least) / 4, 2)
    fullness = min(1.0, max(0.0, best / least - 1))
    if is_plain_question(topic.text) and not has_every_word(topic.text, answers):
        # A search may well find better, so this must not spare a follow-up its own.
        fullness = min(fullness, _IN_PART)
    if is_open_ended(topic.text):
        # An account takes several good quotes, from more than one page.
        good = [statement for statement in answers if statement.relevance >= _GOOD * least]
        pages = {statement.quotes[0].url for statement in good}
        fullness *= min(1.0, len(good) / _QUOTES_OF_AN_ACCOUNT, len(pages) / 2)
    return round(_BARE + (1 - _BARE) * fullness, 2)


def _missing(topic: QueryView) -> str:
    lacking = _LACKING.get(asked_for(topic.text) or "", "an answer")
    return f"No passage that was found gives {lacking} for: {topic.text}"


def _children(inquiry: Inquiry, topic: QueryView) -> list[NewQuery]:
    """Follow up disputes and, where a question is open-ended, what its answers keep naming."""
    if topic.origin in ("vertical", "claim"):
        return []
    subject = without_exclusions(topic.text).rstrip("?？")
    either = " or " if inquiry.brief.language == "en" else " / "
    children = [
        NewQuery(
            f"{subject}: {either.join(side.label for side in dispute.sides[:3])}?",
            f"The sources disagree on this: {dispute.point}",
            0.8,
            dispute.id or dispute.sides[0].statements[0],
        )
        for dispute in inquiry.disputes
        if dispute.query == topic.id
    ][:2]
    if is_open_ended(topic.text) and is_plain_question(topic.text):
        # All that a page on the subject says tells what happened.
        telling = topic.statements if asked_for(topic.text) == "outcome" else answers_to(topic)
        children += [
            NewQuery(
                f"{subject}: {phrase.text}?",
                f"{len(phrase.statements)} statements bring up “{phrase.text}”.",
                0.6,
                phrase.statements[0].id,
            )
            for phrase in key_phrases(telling, inquiry.brief.question, _MOST_CHILDREN)
        ]
    return children


def _reworded(query: str) -> str | None:
    """Return a query's key words, with others for the same things, if there are any."""
    own = clause_and_setting(without_exclusions(query))[0]
    words = [word.strip("?,;") for word in own.split()]
    words = [word for word in words if set(terms(word)) - framing_terms()]
    others = [other_word(word) or word if word.islower() else word for word in words]
    return " ".join(others) if others != words else None

"""A passage's score for a query, in log-odds, and the penalties that every form of query has."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from ...documents.passages import Passage
from ...meaning.base import Meaning, probability
from ...text.dates import years_in
from ...text.language import detect_language
from ...text.names import find_names, name_words
from ..records import QueryView
from .statements import widened

SURE = 3.0
"""The score from which an answer needs no second opinion."""

# What is added to a passage's relevance.
UNREAD = -4.0  # It was not read closely, or says neither yes nor no.
ABSENT_FROM_QUOTE = -2.0  # It lacks a name or a year of the question, though its page has it.
ABSENT_FROM_PAGE = -8.0

_SCALE = 4  # Spreads log-odds over 0 to 1, so that good answers keep their order when rounded.


@dataclass(frozen=True)
class Reading:
    """A passage with the log-odds that it answers, and with the words that do."""

    passage: Passage
    score: float
    answer: str | None = None


def relevance_of(score: float) -> float:
    """Return the relevance that is stored for these log-odds."""
    return probability(score / _SCALE)


def log_odds(relevance: float) -> float:
    """Return the log-odds behind a stored relevance."""
    bounded = min(max(relevance, 1e-4), 1 - 1e-4)
    return _SCALE * log(bounded / (1 - bounded))


def best_of_each_page(passages: Sequence[Passage]) -> list[Passage]:
    """Return each page's first passage, in order."""
    first: dict[str, Passage] = {}
    for passage in passages:
        first.setdefault(passage.page.url, passage)
    return list(first.values())


def read_for_topic(meaning: Meaning, words: str, passages: Sequence[Passage]) -> list[Reading]:
    """Score passages by relevance alone."""
    scores = meaning.relevance(words, [one.in_context(words) for one in passages])
    return [Reading(*pair) for pair in zip(passages, scores, strict=True)]


def as_leads(meaning: Meaning, query: QueryView, passages: Sequence[Passage]) -> list[Reading]:
    """Score passages that are not read closely: in order of relevance, below any answer."""
    found = read_for_topic(meaning, query.words, passages)
    return [
        Reading(one.passage, min(one.score + UNREAD, -1 / (1 + abs(one.score)))) for one in found
    ]


def penalised(question: str, reading: Reading) -> Reading:
    """Lower the score of an answer about another name or year, which models tend to overlook."""
    quote, page = widened(reading.passage), reading.passage.page
    near = f"{quote.context} {quote.text} {page.publisher or ''}"
    penalty = 0.0
    if unmentioned_names(question, near):
        if unmentioned_names(question, f"{near} {page.text}"):
            return Reading(reading.passage, min(reading.score + ABSENT_FROM_PAGE, UNREAD))
        penalty = ABSENT_FROM_QUOTE
    asked, told = years_in(question), years_in(quote.text)
    if asked and told and asked.isdisjoint(told) and not any(str(y) in near for y in asked):
        penalty += ABSENT_FROM_QUOTE
    return Reading(reading.passage, reading.score + penalty, reading.answer)


def unmentioned_names(question: str, text: str) -> list[str]:
    """Return the question's names of which a text has no word. An acronym may be spelled out."""
    return [
        name.text
        for name in find_names(question)
        if not name.text.isupper()
        and detect_language(question) == "en"
        and not re.search("|".join(re.escape(word[:5]) for word in name.text.split()), text, re.I)
        and name_words(name.text)[-1] not in text.casefold()
    ]

"""Scores passages for a query: by their answer, their yes or no, or their topic."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log
from typing import Literal

from ....ontology.text import one_line
from ...documents.passages import Passage, passages_of
from ...meaning.base import Answer, Meaning, probability
from ...text.agreement import is_exceeded
from ...text.dates import read_dates
from ...text.language import detect_language
from ...text.names import find_names, name_words
from ...text.quantities import read_quantities, read_value
from ...text.questions import as_claim, attribute_of, with_answer
from ...text.speakers import read_standing
from ...text.terms import coverage, terms
from ..records import QueryView
from .labels import is_of_another_year, labelled_answers
from .statements import widened

Stance = Literal["Yes", "No"]

# Log-odds that are added to a passage's relevance.
_UNREAD = -4.0  # It was not read closely, or says neither yes nor no.
_ABSENT_FROM_QUOTE = -2.0  # It lacks a name or a year of the question, though its page has it.
_ABSENT_FROM_PAGE = -8.0
_IN_HEADING = _ABSENT_FROM_QUOTE
_DECIDED = 0.8  # The probability from which a passage says yes or no.
# The share of a claim's terms that a text needs in order to contradict it: the model also finds
# contradiction in a sentence on something else.
ON_TOPIC = 0.4
_ENTAILED = 0.85
SURE, _HOPELESS = 3.0, -9.0  # Between these log-odds, an answer gets a second opinion.
_NEAR_MISS = _UNREAD
_CLASSIFIED = 10
_SCALE = 4  # Spreads log-odds over 0 to 1, so that good answers keep their order when rounded.
_REACH = 600  # Characters within which a sentence's neighbours are sought.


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


def read_for_answer(
    meaning: Meaning, query: QueryView, close: Sequence[Passage], rest: Sequence[Passage]
) -> list[Reading]:
    """Find the answer in or beside each of the `close` passages. The `rest` are only leads."""
    windows = [_window(one, close) for one in close]
    texts = [_joined(query.text, window) for window in windows]
    answers = meaning.answers(query.text, texts)
    relevant = read_for_topic(meaning, query.words, close)
    readings = [
        _located(query.text, *each) for each in zip(relevant, windows, texts, answers, strict=True)
    ]
    readings = [_checked(query.text, one) for one in readings]
    if all(one.score < SURE for one in readings):
        readings = _verified(meaning, query.text, readings, texts)
    readings = _exact_first(_own_words_first(meaning, query.text, readings))
    readings = _by_labels(query.text, [*readings, *_leads(meaning, query, rest)])
    if all(one.score < 0 for one in readings):
        readings += _on_attribute(meaning, query.text, [*close, *rest][:_CLASSIFIED])
    return readings


def _own_words_first(meaning: Meaning, question: str, readings: Sequence[Reading]) -> list[Reading]:
    """Make a mere lead of an answer that needs its page's title, where another there does not."""
    claims = {
        one: claim
        for one in readings
        if one.answer and one.score >= 0 and (claim := with_answer(question, one.answer))
    }
    leaning = [one for one in claims if one.passage.lent(question)[0]]
    if not leaning or len(set(claims.values())) < 2 or not meaning.understands(question):
        return list(readings)
    verdicts = meaning.entailment([(widened(one.passage).text, claims[one]) for one in claims])
    sure = [one for one, v in zip(claims, verdicts, strict=True) if v.entails >= _ENTAILED]
    pages = {one.passage.page for one in sure}
    outdone = [one for one in leaning if one not in sure and one.passage.page in pages]
    return [Reading(one.passage, _ABSENT_FROM_QUOTE) if one in outdone else one for one in readings]


def _exact_first(readings: Sequence[Reading]) -> list[Reading]:
    """Make a mere lead of a lower bound, where its page gives a greater figure as an answer."""
    answers = [(one, read_value(one.answer)) for one in readings if one.answer and one.score >= 0]
    loose = [
        one
        for one, value in answers
        if any(
            is_exceeded(value, v) for other, v in answers if other.passage.page == one.passage.page
        )
    ]
    return [Reading(one.passage, _ABSENT_FROM_QUOTE) if one in loose else one for one in readings]


def _by_labels(question: str, readings: Sequence[Reading]) -> list[Reading]:
    """Take the cells and fields whose labels are named as answers, and no cell of another year."""
    own = (one.passage for one in readings)
    named = labelled_answers(
        question, (one for one in own if not names_missing(question, f"{one.context} {one.text}"))
    )

    def rescored(reading: Reading) -> Reading:
        passage, score = reading.passage, reading.score
        if passage in named:
            fit, value = named[passage]
            # A line can hold several fields, and the model knows where the first one ends.
            value = reading.answer if reading.answer and reading.answer in value else value
            return Reading(passage, max(score, 0) + 2 * SURE * fit**2, value)
        if is_of_another_year(question, passage):
            return Reading(passage, min(score + _ABSENT_FROM_PAGE, _ABSENT_FROM_PAGE))
        # The model takes the figure of any cell that is near the subject.
        is_outdone = passage.cell and any(one.cell for one in named)
        return replace(reading, score=min(score, _ABSENT_FROM_QUOTE)) if is_outdone else reading

    return [*map(rescored, readings)]


def read_for_stance(
    meaning: Meaning, query: QueryView, close: Sequence[Passage], rest: Sequence[Passage]
) -> list[Reading]:
    """Prefer those of the `close` passages that say yes or no. The `rest` are only leads."""
    said = stances(meaning, query.text, [one_line(widened(one).text) for one in close])
    undecided = _UNREAD if meaning.understands(query.text) else 0
    readings = [
        Reading(one.passage, one.score + (-_UNREAD if stance else undecided))
        for one, stance in zip(read_for_topic(meaning, query.words, close), said, strict=True)
    ]
    return [*(_checked(query.text, one) for one in readings), *_leads(meaning, query, rest)]


def stances(meaning: Meaning, question: str, texts: Sequence[str]) -> list[Stance | None]:
    """Return what each text says to a yes-or-no question."""
    claim = as_claim(question)
    said: list[Stance | None] = []
    for text, one in zip(texts, meaning.entailment([(t, claim) for t in texts]), strict=True):
        # A denial seldom repeats what it denies, so the model cannot see that it contradicts.
        is_no = read_standing(text) == "denied" or (
            one.contradicts >= _DECIDED and coverage(text, claim) >= ON_TOPIC
        )
        said.append("Yes" if one.entails >= _DECIDED else "No" if is_no else None)
    return said


def names_missing(question: str, text: str) -> list[str]:
    """Return the question's names of which a text has no word. An acronym may be spelled out."""
    return [
        name.text
        for name in find_names(question)
        if not name.text.isupper()
        and detect_language(question) == "en"
        and not re.search("|".join(re.escape(word[:5]) for word in name.text.split()), text, re.I)
        and name_words(name.text)[-1] not in text.casefold()
    ]


def _claim(question: str, reading: Reading) -> str | None:
    """Word an answer as a claim, if it is the name or the amount that was asked for."""
    answer = reading.answer or ""
    asked = re.fullmatch(r"what (is|was) (the .+?)\??", question, re.IGNORECASE)
    # Only a near miss: a second opinion is there to rescue it, and overrules no answer.
    if (
        asked
        and _NEAR_MISS < reading.score < 0
        and read_quantities(answer)
        and not reading.passage.cell
    ):
        return f"T{asked[2][1:]} {asked[1]} {answer}."
    return with_answer(question, answer)


def _verified(
    meaning: Meaning, question: str, readings: Sequence[Reading], texts: Sequence[str]
) -> list[Reading]:
    """Let entailment decide between doubtful answers, where one can be worded as a claim."""
    claims = {
        place: claim
        for place, one in enumerate(readings)
        if one.answer and one.score > _HOPELESS and (claim := _claim(question, one))
    }
    if not meaning.understands(question):
        return list(readings)
    verdicts = meaning.entailment([(texts[place], claim) for place, claim in claims.items()])
    verified = list(readings)
    for place, verdict in zip(claims, verdicts, strict=True):
        score = readings[place].score
        if verdict.entails >= _ENTAILED:
            verified[place] = replace(readings[place], score=SURE * verdict.entails)
        elif verdict.entails < 1 - _ENTAILED:
            verified[place] = replace(readings[place], score=min(score, verdict.entails - 1))
    return verified


def _on_attribute(meaning: Meaning, question: str, passages: Sequence[Passage]) -> list[Reading]:
    """Find figures for an attribute that the sources call otherwise: "employs" for "headcount"."""
    attribute = attribute_of(question)
    valued = [(one, values[0]) for one in passages if len(values := read_quantities(one.text)) == 1]
    if not attribute or not meaning.understands(question):
        return []
    verdicts = meaning.entailment([(one.text, f"This is about {attribute}.") for one, _ in valued])
    return [
        _checked(question, Reading(passage, verdict.entails, value.value.value_text))
        for (passage, value), verdict in zip(valued, verdicts, strict=True)
        if verdict.entails >= _ENTAILED and not set(terms(attribute)) & set(terms(passage.text))
    ]


def _leads(meaning: Meaning, query: QueryView, passages: Sequence[Passage]) -> list[Reading]:
    found = read_for_topic(meaning, query.words, passages)
    # Their order is kept, below that of any answer.
    return [
        Reading(one.passage, min(one.score + _UNREAD, -1 / (1 + abs(one.score)))) for one in found
    ]


def _window(passage: Passage, others: Sequence[Passage]) -> list[Passage]:
    """Return a sentence with its neighbours in the paragraph, and those that it leans on."""
    if passage.cell:
        return [passage]
    text, wide = passage.page.text, widened(passage)
    start, end = max(0, passage.start - _REACH), passage.end + _REACH
    line_start, line_end = (
        text.rfind("\n", start, passage.start) + 1,
        text.find("\n", passage.end, end),
    )
    before = passages_of(passage.page, min(wide.start, line_start or start), passage.start)
    after = passages_of(passage.page, passage.end, line_end if line_end >= 0 else end)
    leaned_on = [one for one in before if one.start >= wide.start]
    # A neighbour that is read by itself would only lend its answer to this sentence too.
    taken = {one.start for one in others if one.page.url == passage.page.url}
    before, after = (
        [one for one in side if one.start not in taken] for side in (before[-1:], after[:1])
    )
    return [*(leaned_on or before), passage, *after]


def _joined(question: str, window: Sequence[Passage]) -> str:
    whole = replace(window[0], end=window[-1].end)
    return whole.lent(question)[0] + " ".join(one.as_read(question) for one in window)


def _located(
    question: str, relevant: Reading, window: Sequence[Passage], text: str, answer: Answer | None
) -> Reading:
    """Return the sentence of a window that holds the answer."""
    if answer is None:
        return relevant
    score = relevant.score + answer.score
    words = text[answer.start : answer.end].strip(" .,;:")
    end = len(text)
    for passage in reversed(window):
        length = len(passage.as_read(question))
        end -= length + 1
        if answer.start >= end:
            value = passage.value
            words = (value and value.value_text) or words[: end + length + 2 - answer.start]
            score += _IN_HEADING if passage.is_heading else 0
            return Reading(passage, score, one_line(words) or None)
    # The answer is in the title, which is no evidence unless the sentence repeats it.
    if words and words in relevant.passage.text:
        return Reading(relevant.passage, score, one_line(words))
    return Reading(relevant.passage, min(score, relevant.score + _UNREAD, -1))


def _checked(question: str, reading: Reading) -> Reading:
    """Lower the score of an answer about another name or year, which models tend to overlook."""
    quote, page = widened(reading.passage), reading.passage.page
    near = f"{quote.context} {quote.text} {page.publisher or ''}"
    penalty = 0.0
    if names_missing(question, near):
        if names_missing(question, f"{near} {page.text}"):
            return Reading(reading.passage, min(reading.score + _ABSENT_FROM_PAGE, _UNREAD))
        penalty = _ABSENT_FROM_QUOTE
    asked, told = ({d.year for d in read_dates(text) if d.year} for text in (question, quote.text))
    if asked and told and asked.isdisjoint(told) and not any(str(y) in near for y in asked):
        penalty += _ABSENT_FROM_QUOTE
    return Reading(reading.passage, reading.score + penalty, reading.answer)

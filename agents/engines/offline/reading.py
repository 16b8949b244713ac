"""Scores passages by their answer to a question, and corrects the models' usual mistakes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...documents.passages import Passage
from ...meaning.base import Meaning
from ...text.agreement import is_exceeded
from ...text.quantities import read_quantities, read_value
from ...text.questions import attribute_of, with_answer
from ...text.terms import terms
from ..records import QueryView
from .labels import is_of_another_year, labelled_answers
from .scores import (
    ABSENT_FROM_PAGE,
    ABSENT_FROM_QUOTE,
    SURE,
    Reading,
    as_leads,
    penalised,
    unmentioned_names,
)
from .statements import widened
from .windows import read_windows

_ENTAILED = 0.85
_HOPELESS = -9.0  # Below this score, an answer gets no second opinion.
_NEAR_MISS = -4.0
_CLASSIFIED = 10  # The passages that may give an attribute in other words.


def read_for_answer(
    meaning: Meaning, query: QueryView, close: Sequence[Passage], rest: Sequence[Passage]
) -> list[Reading]:
    """Find the answer in or beside each of the `close` passages. The `rest` are only leads."""
    readings, texts = read_windows(meaning, query, close)
    readings = [penalised(query.text, one) for one in readings]
    by_models = meaning.understands(query.text)
    if by_models and all(one.score < SURE for one in readings):
        readings = _with_second_opinion(meaning, query.text, readings, texts)
    readings = _demote_lower_bounds(_demote_title_answers(meaning, query.text, readings))
    readings = _by_labels(query.text, [*readings, *as_leads(meaning, query, rest)])
    if by_models and all(one.score < 0 for one in readings):
        readings += _by_attribute(meaning, query.text, [*close, *rest][:_CLASSIFIED])
    return readings


def _demote_title_answers(
    meaning: Meaning, question: str, readings: Sequence[Reading]
) -> list[Reading]:
    """Turn an answer that needs its page's title into a lead, if the page has a surer one."""
    claims = {
        one: claim
        for one in readings
        if one.answer and one.score >= 0 and (claim := with_answer(question, one.answer))
    }
    needing_title = [one for one in claims if one.passage.lent(question)[0]]
    if not needing_title or len(set(claims.values())) < 2 or not meaning.understands(question):
        return list(readings)
    verdicts = meaning.entailment([(widened(one.passage).text, claims[one]) for one in claims])
    sure = [one for one, v in zip(claims, verdicts, strict=True) if v.entails >= _ENTAILED]
    pages = {one.passage.page for one in sure}
    weaker = [one for one in needing_title if one not in sure and one.passage.page in pages]
    return [Reading(one.passage, ABSENT_FROM_QUOTE) if one in weaker else one for one in readings]


def _demote_lower_bounds(readings: Sequence[Reading]) -> list[Reading]:
    """Turn "more than 900" into a lead, if its page gives a greater figure as an answer."""
    answers = [(one, read_value(one.answer)) for one in readings if one.answer and one.score >= 0]
    bounds = [
        one
        for one, value in answers
        if any(
            is_exceeded(value, v) for other, v in answers if other.passage.page == one.passage.page
        )
    ]
    return [Reading(one.passage, ABSENT_FROM_QUOTE) if one in bounds else one for one in readings]


def _by_labels(question: str, readings: Sequence[Reading]) -> list[Reading]:
    """Take the cells and fields whose labels are named as answers, and no cell of another year."""
    own = (one.passage for one in readings)
    named = labelled_answers(
        question,
        (one for one in own if not unmentioned_names(question, f"{one.context} {one.text}")),
    )

    def rescored(reading: Reading) -> Reading:
        passage, score = reading.passage, reading.score
        if passage in named:
            fit, value = named[passage]
            # A line can hold several fields, and the model knows where the first one ends.
            value = reading.answer if reading.answer and reading.answer in value else value
            return Reading(passage, max(score, 0) + 2 * SURE * fit**2, value)
        if is_of_another_year(question, passage):
            return Reading(passage, min(score + ABSENT_FROM_PAGE, ABSENT_FROM_PAGE))
        # The model takes the figure of any cell that is near the subject.
        is_other_cell = passage.cell and any(one.cell for one in named)
        return replace(reading, score=min(score, ABSENT_FROM_QUOTE)) if is_other_cell else reading

    return [*map(rescored, readings)]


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


def _with_second_opinion(
    meaning: Meaning, question: str, readings: Sequence[Reading], texts: Sequence[str]
) -> list[Reading]:
    """Let entailment decide between doubtful answers, where one can be worded as a claim."""
    claims = {
        place: claim
        for place, one in enumerate(readings)
        if one.answer and one.score > _HOPELESS and (claim := _claim(question, one))
    }
    verdicts = meaning.entailment([(texts[place], claim) for place, claim in claims.items()])
    verified = list(readings)
    for place, verdict in zip(claims, verdicts, strict=True):
        score = readings[place].score
        if verdict.entails >= _ENTAILED:
            verified[place] = replace(readings[place], score=SURE * verdict.entails)
        elif verdict.entails < 1 - _ENTAILED:
            verified[place] = replace(readings[place], score=min(score, verdict.entails - 1))
    return verified


def _by_attribute(meaning: Meaning, question: str, passages: Sequence[Passage]) -> list[Reading]:
    """Find figures for an attribute that the sources call otherwise: "employs" for "headcount"."""
    attribute = attribute_of(question)
    if not attribute:
        return []
    valued = [(one, values[0]) for one in passages if len(values := read_quantities(one.text)) == 1]
    verdicts = meaning.entailment([(one.text, f"This is about {attribute}.") for one, _ in valued])
    return [
        penalised(question, Reading(passage, verdict.entails, value.value.value_text))
        for (passage, value), verdict in zip(valued, verdicts, strict=True)
        if verdict.entails >= _ENTAILED and not set(terms(attribute)) & set(terms(passage.text))
    ]

"""Answers a cell without a language model."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ...ontology.text import one_line
from ..documents.passages import Passage
from ..engines.offline.reading import read_for_answer
from ..engines.offline.scores import SURE, Reading, best_of_each_page
from ..engines.offline.statements import widened
from ..engines.records import QueryView
from ..meaning.base import Meaning
from ..meaning.plain import PlainMeaning
from ..searcher.reranking import rerank
from ..text.dates import without_dates, years_in
from ..text.quantities import read_quantities
from ..text.questions import narrowing_words
from ..text.terms import terms
from .ownership import Ownership
from .plain import counts, read_plainly
from .questions import CellQuestion, Finding
from .table_lookup import look_up

_RERANKED, _READ = 12, 3  # Passages for each round of effort.
_ENTAILED, _CONTRADICTED = 0.5, 0.6
_TRAILING = 4.0  # The log-odds by which another source's answer may trail the best.


def answer_cell(
    meaning: Meaning,
    question: CellQuestion,
    passages: Sequence[Passage],
    ownership: Ownership,
    effort: int,
) -> list[Finding]:
    """Return each source's answer, the best first, from passages in the order of BM25."""
    question = question.as_label()
    # A cell that several rows could claim, such as their total, is the answer of none.
    in_tables = (one for one in passages if one.cell)
    own = [one for one in in_tables if not question.row or ownership.owners(one) == {question.row}]
    cells = {} if question.is_yes_or_no else look_up(question, own)
    # Where a table has the figure, the prose around it is mostly about parts and changes.
    others = (one for one in passages if one.page not in cells and _may_answer(question, one))
    fitting = list(islice(others, _RERANKED * effort))
    if not meaning.understands(" ".join(one.text for one in fitting)):
        meaning = PlainMeaning()
    counted = _counted_noun(question, fitting)
    text = _how_many(question, counted) if counted else question.text
    ranked = rerank(meaning, text, fitting)
    close = list(dict.fromkeys([*ranked[: _READ * effort], *best_of_each_page(ranked)[:_READ]]))
    close = close if meaning.understands(text) else ranked
    readings = [
        one
        for one in (_read(meaning, question, text, close) if close else ())
        if one.score >= 0 and _is_its_own(question, one, ownership)
        if counted or _is_confirmed(meaning, question, one)
    ]
    readings.sort(key=lambda one: -one.score)
    found = {page: Finding.of(cell, None) for page, cell in cells.items() if cell}
    for reading in (one for one in readings if one.score >= readings[0].score - _TRAILING):
        finding = Finding.of(reading.passage, reading.answer)
        if counted:
            finding = replace(
                finding, value=replace(finding.value, unit=counted.split()[-1].lower())
            )
        found.setdefault(finding.page, finding)
    return list(found.values())


def _is_confirmed(meaning: Meaning, question: CellQuestion, reading: Reading) -> bool:
    """Check what is found for a bare label, since any figure or name nearby seems to answer."""
    passage, answer = reading.passage, reading.answer or ""
    if not (question.is_label and meaning.understands(question.text) and answer):
        return True
    # To the NLI model, an amount of "deferred income" entails that amount of income.
    if reading.score < SURE and narrowing_words(question.column, passage.text, "noun", "adjective"):
        return False
    claim = f"The {question.column} was {answer}."
    (verdict,) = meaning.entailment([(passage.in_context(question.column), claim)])
    return verdict.entails >= _ENTAILED


def _may_answer(question: CellQuestion, passage: Passage) -> bool:
    """Rule out other years, and tables' cells, of which a model would take any figure."""
    stated = years_in(passage.text)
    if question.years and stated and question.years.isdisjoint(stated):
        return False
    return question.is_yes_or_no or not passage.cell


def _counted_noun(question: CellQuestion, passages: Sequence[Passage]) -> str | None:
    """Return a label such as "employees" without its dates, if the sources count what it names."""
    is_count = question.is_label and any(counts(question, one) for one in passages)
    return one_line(without_dates(question.column)) if is_count else None


def _how_many(question: CellQuestion, noun: str) -> str:
    years = years_in(question.column)
    when = f" in {min(years)}" if years else ""
    return f"How many {noun} does {question.row or 'it'} have{when}?"


def _read(
    meaning: Meaning, question: CellQuestion, text: str, passages: Sequence[Passage]
) -> list[Reading]:
    if question.is_yes_or_no:
        return _yes_or_no(meaning, question, passages)
    if not meaning.understands(text):
        return read_plainly(meaning, question, passages)
    query = QueryView(id="", text=text, origin="user")
    readings = read_for_answer(meaning, query, passages, [])
    return [_whole_figure(one) for one in readings if one.answer]


def _yes_or_no(
    meaning: Meaning, question: CellQuestion, passages: Sequence[Passage]
) -> list[Reading]:
    """Return what says yes, and then what says no in so many words: silence is not a no."""
    texts = [one_line(widened(one).text) for one in passages]
    verdicts = meaning.entailment([(text, question.claim) for text in texts])
    topic = question.topic
    return [
        Reading(one, verdict.entails, "Yes")
        if verdict.entails >= _ENTAILED
        else Reading(one, 0, "No")
        for one, verdict in zip(passages, verdicts, strict=True)
        if verdict.entails >= _ENTAILED
        or (verdict.contradicts >= _CONTRADICTED and topic & {*terms(one.text, "en")})
    ]


def _whole_figure(reading: Reading) -> Reading:
    """Widen an answer that is part of a figure to all of it, with its unit and any "about"."""
    text, answer = one_line(reading.passage.text), reading.answer or ""
    start = text.find(answer)
    around = (
        text[one.start : one.end]
        for one in read_quantities(text)
        if 0 <= one.start <= start and start + len(answer) <= one.end
    )
    return replace(reading, answer=next(around, answer))


def _is_its_own(question: CellQuestion, reading: Reading, ownership: Ownership) -> bool:
    """Where a passage is about several rows, an answer belongs to the one named last before it."""
    passage = reading.passage
    if not question.row or ownership.owners(passage) == {question.row}:
        return True
    start = passage.text.find(reading.answer) if reading.answer else -1
    if passage.cell or start < 0:
        return False
    return ownership.mentions(passage.text[:start], passage.page)[-1:] == [question.row]

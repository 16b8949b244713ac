"""Picks the sentences that tell of events, without a language model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import log, sqrt

from ...ontology.text import one_line
from ..documents.page import Page
from ..documents.passages import Passage, passages_of
from ..engines.offline.statements import statement_of, widened
from ..engines.offline.topics import OPENING
from ..meaning.base import Meaning
from ..text.context import narration, stands_alone
from ..text.dates import read_dates
from ..text.terms import terms
from .accounts import DraftAccount
from .dating import dates_of

_MOST_DATED, _MOST_UNDATED = 40, 5
_CANDIDATES = 150
_LEAST_WORDS = 4
# The log-odds of relevance that a page's opening needs to be about the subject, and that a sentence
# needs in such a page, and in any other.
_ABOUT, _IN_ITS_STORY, _ELSEWHERE = -4.0, -6.0, -2.0
_DAYS_KNOWN = 5  # Events with their day, from which a month's vaguer accounts only repeat them.
_KEY_TERMS = 25
_SENTENCE_ENDS = tuple('.!。！"”’)')


def candidates(subject: str, pages: Sequence[Page]) -> list[Passage]:
    """Return the passages that may tell of an event, the likeliest first.

    A passage scores by the terms that are most frequent in the sentences on the subject.
    """
    sentences = [one for page in pages for one in passages_of(page) if _may_be_event(one)]
    terms_of = {one: frozenset(terms(one.text, "en")) for one in sentences}
    asked = set(terms(subject, "en"))
    near = [one for one in sentences if asked & terms_of[one]] or sentences
    counts = Counter(term for one in near for term in terms_of[one] if not term.isdigit())
    weights = {term: log(1 + count) for term, count in counts.most_common(_KEY_TERMS)}

    def score(passage: Passage) -> float:
        own = terms_of[passage]
        return sum(weights.get(term, 0) for term in own) / sqrt(len(own) + 10)

    return sorted(sentences, key=score, reverse=True)


def find_accounts(meaning: Meaning, subject: str, pages: Sequence[Page]) -> list[DraftAccount]:
    """Return the dated sentences on the subject and the main undated ones, the best first."""
    openings = [f"{page.title or ''}: {page.text[:OPENING]}" for page in pages]
    about = zip(pages, meaning.relevance(subject, openings), strict=True)
    least = {page: _IN_ITS_STORY if score > _ABOUT else _ELSEWHERE for page, score in about}
    ranked = sorted(candidates(subject, pages), key=lambda one: least[one.page])
    dated = [one for one in ranked if _is_dated(one)][:_CANDIDATES]
    undated = [one for one in ranked if not dates_of(one) and one.start < OPENING]
    pool = [*dated, *undated[: 3 * _MOST_UNDATED]]
    scores = meaning.relevance(subject, [f"{one.context}: {one.text}" for one in pool])
    best = _without_repeats(
        [one for one, score in zip(pool, scores, strict=True) if score > least[one.page]]
    )
    accounts = list(map(_account, best))
    times = [one.dating.time for one in accounts if one.dating]
    days = Counter(time[:-3] for time in times if time.count("-") == 2)
    exact = [one for one in accounts if one.dating and days[one.dating.time] < _DAYS_KNOWN]
    return [*exact[:_MOST_DATED], *[one for one in accounts if not one.dating][:_MOST_UNDATED]]


def _may_be_event(passage: Passage) -> bool:
    """Leave out headings, questions and sentences that are only someone's speech."""
    text = passage.text.rstrip()
    if cell := passage.cell:  # A row of a chronology is an event, and a figure for a year is none.
        return not cell.is_amount and bool(read_dates(f"{cell.row}; {cell.value}"))
    block = passage.page.layout.block_at(passage.start)
    is_sentence = text.endswith(_SENTENCE_ENDS) or bool(block and block.kind == "item")
    is_long = len(narration(text).split()) >= _LEAST_WORDS or not text.isascii()
    return is_sentence and is_long and not (block and block.kind == "heading")


def _is_dated(passage: Passage) -> bool:
    """Say whether it has one date. What only stands under a date must also make sense alone."""
    dates = dates_of(passage)
    return len(dates) == 1 and (not dates[0].heading or stands_alone(passage.text))


def _without_repeats(passages: Sequence[Passage]) -> list[Passage]:
    """Keep one sentence of a paragraph for each date, and none that another's quote has."""
    kept: dict[object, Passage] = {}
    for one in passages:
        dating = next(iter(dates_of(one)), None)
        paragraph = one.page.text.rfind("\n", 0, one.start)
        is_own = dating and not dating.heading and not one.cell
        kept.setdefault(
            (one.page.url, one.start if is_own else paragraph, dating and dating.time), one
        )
    return list(kept.values())


def _account(passage: Passage) -> DraftAccount:
    """Quote a sentence with those that it needs, unless of another date or paragraph."""
    extract, start = statement_of(passage, 0.5), widened(passage).start
    own = dates = dates_of(passage)
    if start < passage.start:
        dates = [*own, *dates_of(replace(passage, start=start, end=passage.start))]
    is_apart = "\n" in passage.page.text[start : passage.start]
    if is_apart or len({one.time for one in dates}) > 1:
        extract, dates = replace(extract, spans=passage.spans, text=one_line(passage.text)), own
    return DraftAccount.of(extract, next(iter(dates), None))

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
from ..text.context import narration
from ..text.terms import terms
from .accounts import DraftAccount
from .dating import dates_of

_MOST_DATED, _MOST_UNDATED = 45, 8
_CANDIDATES = 150
_LEAST_WORDS = 4
_OFF_TOPIC = -6.0  # The log-odds below which a sentence is about something else.
_KEY_TERMS = 25
_SENTENCE_ENDS = tuple('.!。！"”’)')


def candidates(subject: str, pages: Sequence[Page]) -> list[tuple[float, Passage]]:
    """Return the passages that may tell of an event, each with its weight, the heaviest first.

    A passage weighs by the subject's terms, and by those that its sources keep coming back to.
    """
    told = [one for page in pages for one in passages_of(page) if _tells_something(one)]
    held = {one: frozenset(terms(one.text, "en")) for one in told}
    asked = set(terms(subject, "en"))
    near = [one for one in told if asked & held[one]] or told
    counts = Counter(term for one in near for term in held[one] if not term.isdigit())
    weights = {term: log(1 + count) for term, count in counts.most_common(_KEY_TERMS)}
    weighed = [
        (sum(weights.get(term, 0) for term in held[one]) / sqrt(len(held[one]) + 10), one)
        for one in told
    ]
    return sorted(weighed, key=lambda pair: -pair[0])


def find_accounts(meaning: Meaning, subject: str, pages: Sequence[Page]) -> list[DraftAccount]:
    """Return the dated sentences on the subject and the main undated ones, the best first."""
    ranked = candidates(subject, pages)
    dated = [(w, one) for w, one in ranked if len(dates_of(one)) == 1][:_CANDIDATES]
    undated = [(w, one) for w, one in ranked if not dates_of(one) and one.start < OPENING]
    pool = [*dated, *undated[: 3 * _MOST_UNDATED]]
    scores = meaning.relevance(subject, [f"{one.context}: {one.text}" for _, one in pool])
    on_topic = sorted(
        ((w, one) for (w, one), score in zip(pool, scores, strict=True) if score > _OFF_TOPIC),
        key=lambda pair: -pair[0],
    )
    best = _apart([one for _, one in on_topic])
    kept = [one for one in best if dates_of(one)][:_MOST_DATED]
    kept += [one for one in best if not dates_of(one)][:_MOST_UNDATED]
    return [_account(one) for one in best if one in kept]


def _tells_something(passage: Passage) -> bool:
    """Leave out headings, questions and sentences that are only someone's speech."""
    text = passage.text.rstrip()
    if passage.cell:
        return True
    block = passage.page.layout.block_at(passage.start)
    is_sentence = text.endswith(_SENTENCE_ENDS) or bool(block and block.kind == "item")
    is_long = len(narration(text).split()) >= _LEAST_WORDS or not text.isascii()
    return is_sentence and is_long and not (block and block.kind == "heading")


def _apart(passages: Sequence[Passage]) -> list[Passage]:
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
    extract, dating = statement_of(passage, 0.5), next(iter(dates_of(passage)), None)
    wide = dates_of(widened(passage))
    if len(wide) > 1:  # The sentence before it has another date, which would mislead.
        extract = replace(extract, spans=passage.spans, text=one_line(passage.text))
    return DraftAccount.of(extract, dating or (wide[0] if len(wide) == 1 else None))

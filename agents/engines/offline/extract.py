"""Turns the passages that a search found into statements, scored for the query.

A statement's relevance is 0.5 or more if it answers the query. Below that it is only a lead.
"""

from collections.abc import Sequence

from ...documents.page import Page
from ...documents.passages import Passage, passages_of
from ...meaning.base import Meaning
from ...text.questions import answer_form, is_compound, is_long, parts_of, subject_of
from ...text.terms import terms
from ..records import Brief, Extract, QueryView
from .bylines import read_bylines
from .reading import read_for_answer
from .scores import Reading, best_of_each_page, read_for_topic, relevance_of, unmentioned_names
from .stance import read_for_stance
from .statements import statement_of, widened
from .topics import OPENING

_READ = 4  # The best passages that are read closely, beside the best of each page.
_PAGES = 6
_KEPT = 14
_KEPT_FOR_LONG = 20
_LEADS = 3
_CANDIDATE = -5.0
_FOR_CLAIM = 3


def extract(
    meaning: Meaning, brief: Brief, query: QueryView, passages: Sequence[Passage]
) -> list[Extract]:
    """Return the statements for a query, from passages that come best first."""
    excluded = [set(terms(exclusion, brief.language)) for exclusion in brief.exclusions]
    passages = [one for one in passages if not _is_excluded(one, excluded, brief.language)]
    if query.origin == "claim":
        chosen = _covering(query.text, passages)
        return [statement_of(one, 1 - place / _KEPT) for place, one in enumerate(chosen)]
    readings = sorted(_read(meaning, brief, query, passages), key=lambda one: -one.score)
    readings = _distinct(readings)
    if len(parts_of(query.text)) > 1:  # Its parts are queries of their own.
        readings = readings[:1]
    elif query.origin != "vertical" and not is_compound(query.text):
        # What is no answer is kept only as a lead, or as a side that a conflict may need.
        by_models = meaning.understands(query.text)
        leads = 0 if readings and readings[0].score >= 0 else _LEADS
        readings = [
            one
            for n, one in enumerate(readings)
            if one.score >= 0 or n < leads or _may_differ(one, by_models)
        ]
    return [statement_of(one.passage, relevance_of(one.score), one.answer) for one in readings]


def _read(
    meaning: Meaning, brief: Brief, query: QueryView, passages: Sequence[Passage]
) -> list[Reading]:
    form = answer_form(query.text)
    if form == "briefing":
        return _main_events(meaning, query, [one for one in passages if one.is_sentence])
    # One step, one clause or a question of many clauses has no span for an answer.
    if query.origin == "vertical":
        kept = _KEPT_FOR_LONG if is_long(brief.question) else _KEPT
        return read_for_topic(meaning, query.words, passages[:kept])
    if is_long(query.text):
        leads = enumerate(passages[:_KEPT_FOR_LONG])
        return [Reading(one, -1 - place / _KEPT) for place, one in leads]
    close = list(dict.fromkeys([*passages[:_READ], *best_of_each_page(passages)[:_PAGES]]))
    read = read_for_stance if form == "yes_no" else read_for_answer
    readings = read(meaning, query, close, [one for one in passages[:_KEPT] if one not in close])
    if all(one.score < 0 for one in readings):
        readings += read_bylines(query.text, (one.page for one in passages))
    return readings


def _main_events(meaning: Meaning, query: QueryView, passages: Sequence[Passage]) -> list[Reading]:
    """Score the best passages, and the sentence in which each story opens on the subject."""
    bests = read_for_topic(meaning, query.words, best_of_each_page(passages))
    events = [
        # It may not use the subject's words, so it is as relevant as its page.
        Reading(opening, best.score)
        for best in bests
        if (opening := _opening(best.passage.page, subject_of(query.text)))
    ]
    return [*events, *bests, *read_for_topic(meaning, query.words, passages[:_KEPT])]


def _opening(page: Page, subject: str) -> Passage | None:
    """Return a page's first full sentence that names the subject, if one comes early."""
    # The stretch may end within a sentence.
    early = (one for one in passages_of(page, 0, OPENING) if one.end < OPENING and one.is_sentence)
    return next((one for one in early if not unmentioned_names(subject, one.text)), None)


def _may_differ(reading: Reading, by_models: bool) -> bool:
    """Say whether it has an answer to compare, or a sentence that NLI may find contradictory."""
    if reading.answer:
        return reading.score > 3 * _CANDIDATE
    return by_models and reading.score > _CANDIDATE


def _is_excluded(passage: Passage, excluded: Sequence[set[str]], language: str) -> bool:
    about = f"{passage.text} {passage.page.publisher or ''}"
    return any(words and words <= set(terms(about, language)) for words in excluded)


def _covering(claim: str, passages: Sequence[Passage]) -> list[Passage]:
    """Take the most relevant passages, and then those that add most of the claim's other terms."""
    held = {passage: set(terms(passage.text)) for passage in passages}
    chosen = list(passages[:_FOR_CLAIM])
    for _ in range(_FOR_CLAIM if passages else 0):
        left = set(terms(claim)).difference(*(held[one] for one in chosen))
        best = max(passages, key=lambda passage: len(held[passage] & left))
        if held[best] & left:
            chosen.append(best)
    return chosen


def _distinct(readings: Sequence[Reading]) -> list[Reading]:
    """Drop each reading whose sentence a better one quotes already."""
    kept: list[tuple[Reading, Passage]] = []
    for reading in readings:
        own = reading.passage
        if not any(q.page == own.page and q.start <= own.start < q.end for _, q in kept):
            kept.append((reading, widened(own)))
    return [reading for reading, _ in kept]

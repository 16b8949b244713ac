"""Turning the passages that a search found into statements."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ....ontology.text import one_line
from ....ontology.values import QueryOrigin
from ...documents.passages import Passage
from ...text.answers import asked_for
from ...text.clauses import is_plain_question
from ...text.concepts import names_in, without_focus
from ...text.context import stands_alone, with_context
from ...text.mentions import mentions
from ...text.outlets import outlet_in
from ...text.statements import read_statement
from ...text.tables import headings_of
from ...text.terms import terms
from ..base import Brief, Extract
from .aptness import aptness

_MOST = 12
_MOST_OF_MANY = 18
_MOST_FOR_CLAIM = 8
_FLOOR = 0.12
_NEAR_BEST = 0.5
_NEAR_BEST_OF_MANY = 0.4
_FAR_FROM_BEST = 0.3
_DANGLING = 0.75
_EXCERPT = 3_000
_FEW_PAGES = 12
_FIGURE = re.compile(r"\d[\d.,]*(?: (?!or\b)\w+)?")


def extract(
    brief: Brief, query: str, origin: QueryOrigin, passages: Sequence[Passage]
) -> list[Extract]:
    """Return the statements that best answer a query, or that together best cover a claim."""
    if origin == "claim":
        chosen = [_widened(passage) for passage in _covering(query, passages)]
    else:
        chosen = _answering(brief, query, origin, passages)
    asked = without_focus(query) if origin == "vertical" else query
    return [_statement(passage, asked) for passage in _apart(chosen)]


def _answering(
    brief: Brief, query: str, origin: QueryOrigin, passages: Sequence[Passage]
) -> list[Passage]:
    excluded = [set(terms(exclusion, brief.language)) for exclusion in brief.exclusions]
    quotes: list[Passage] = []
    for passage, score in zip(passages, aptness(brief, query, passages), strict=True):
        quote = _widened(passage)
        about = set(terms(f"{quote.text} {quote.page.publisher or ''}", brief.language))
        if not any(words and words <= about for words in excluded):
            score *= 1.0 if stands_alone(quote.text) else _DANGLING
            quotes.append(replace(quote, score=round(score, 3)))
    quotes = _apart(sorted(quotes, key=lambda quote: -quote.score))
    if not quotes:
        return []
    is_wide = not is_plain_question(query) or asked_for(query) == "outcome"
    most, share = (_MOST_OF_MANY, _NEAR_BEST_OF_MANY) if is_wide else (_MOST, _NEAR_BEST)
    good = [quote for quote in quotes if quote.score >= max(_FLOOR, share * quotes[0].score)]
    if origin == "vertical":
        return good[:most] + _each_figures_sources(query, quotes)
    return good[:most] + _each_outlets_best(query, quotes) + _each_pages_best(quotes)


def _each_figures_sources(query: str, quotes: Sequence[Passage]) -> list[Passage]:
    """Hear each page that gives a figure which a follow-up asks about, for it adds to a side."""
    figures = set(_FIGURE.findall(query)) - set(_FIGURE.findall(without_focus(query)))
    best = {
        (quote.page.url, figure): quote
        for quote in reversed(quotes)
        for figure in sorted(figures.intersection(_FIGURE.findall(quote.text)))
        if all(mentions(quote.page.text, name) for name in names_in(query))
    }
    return list(best.values())


def _each_outlets_best(query: str, quotes: Sequence[Passage]) -> list[Passage]:
    """Hear each publisher that a query cites."""
    best = {quote.page.publisher: quote for quote in reversed(quotes)}
    return [quote for publisher, quote in best.items() if outlet_in(query, publisher)]


def _each_pages_best(quotes: Sequence[Passage]) -> list[Passage]:
    """Among few sources hear each, for one may answer in other words, and disagree."""
    by_page: dict[str, list[Passage]] = {}
    for quote in quotes:
        by_page.setdefault(quote.page.url, []).append(quote)
    if len(by_page) > _FEW_PAGES:
        return []
    chosen: list[Passage] = []
    for best, *others in by_page.values():
        is_excerpt = len(best.page.text) <= _EXCERPT
        needed = _NEAR_BEST if not is_excerpt else _FAR_FROM_BEST if len(by_page) > 3 else 0
        if best.score >= needed * quotes[0].score:
            chosen += [
                best,
                *(q for q in others[:1] if is_excerpt and q.score >= _NEAR_BEST * best.score),
            ]
    return chosen


def _covering(claim: str, passages: Sequence[Passage]) -> list[Passage]:
    """Take the best matches, which may contradict, and then those that add most of its words."""
    wanted = set(terms(claim))
    held = {passage: wanted.intersection(terms(passage.text)) for passage in passages}
    chosen = [passage for passage in passages[:3] if held[passage]]
    wanted = wanted.difference(*(held[passage] for passage in chosen))
    while passages and len(chosen) < _MOST_FOR_CLAIM:
        best = max(
            passages, key=lambda passage: len(held[passage] & wanted) * (0.5 + passage.score)
        )
        if not held[best] & wanted:
            break
        chosen.append(best)
        wanted -= held[best]
    return chosen


def _widened(passage: Passage) -> Passage:
    start, end = with_context(passage.page.text, passage.start, passage.end)
    return replace(passage, start=start, end=end)


def _apart(quotes: Sequence[Passage]) -> list[Passage]:
    """Drop each quote that lies within an earlier one. A good one that holds one replaces it."""
    kept: list[Passage] = []
    for quote in quotes:
        for place, other in enumerate(kept):
            if other.page != quote.page:
                continue
            if other.start <= quote.start and quote.end <= other.end:
                break
            if quote.start <= other.start and other.end <= quote.end:
                if quote.score >= _NEAR_BEST * other.score:
                    kept[place] = replace(quote, score=other.score)
                break
        else:
            kept.append(quote)
    return kept


def _statement(quote: Passage, query: str) -> Extract:
    reading = read_statement(quote.page, quote.start, quote.end, query)
    spans = (*headings_of(quote.page.text, quote.start, quote.end), (quote.start, quote.end))
    return Extract(
        page=quote.page,
        spans=spans,
        text=" / ".join(one_line(quote.page.text[start:end]) for start, end in spans),
        structure=reading.structure,
        speaker=reading.speaker,
        entities=tuple(reading.entities),
        relevance=quote.score,
    )

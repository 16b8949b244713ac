"""Choosing the sentences that best match a query, from local files and web pages alike."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean

from ..documents.page import Page
from ..documents.passages import Passage
from ..text.answers import offers
from ..text.prose import is_pull_quote, substance
from ..text.terms import joined_terms
from .base import SearchQuery
from .chunks import Chunk, read_chunks
from .scoring import Frequencies, Scorer
from .sought import Sought, read_query

# What is left of a sentence's score when ...
_OTHER_OUTLET = 0.45
_OTHER_DAY = 0.7
_OTHER_SETTING = 0.87
_OTHER_KIND = 0.68
_NO_NAME = 0.8
_SAME_PAGE = 0.97
_POOL = 5
_HEARD = 3


def rank(pages: Sequence[Page], query: SearchQuery, limit: int) -> list[Passage]:
    """Return up to `limit` sentences of these pages, best first."""
    chunks = [chunk for page in pages for chunk in read_chunks(page)]
    joined = " ".join(joined_terms(chunk.text, chunk.language) for chunk in chunks)
    frequencies = Frequencies(joined.count(" ") + 1, Counter(joined.split()))
    publishers = {page.publisher for page in pages if page.publisher}
    sought = read_query(query.words, publishers, {chunk.language for chunk in chunks})
    return best_passages(chunks, sought, frequencies, limit)


def best_passages(
    chunks: Sequence[Chunk], sought: Sought, frequencies: Frequencies, limit: int
) -> list[Passage]:
    """Return the best sentences, without boilerplate and spread over the pages."""
    if not sought.concepts:
        return []
    scorer = Scorer(sought, frequencies)
    scored: list[tuple[float, int, int]] = []
    for number, (chunk, prior) in enumerate(zip(chunks, _priors(chunks, sought), strict=True)):
        scores = list(scorer.scores(chunk))
        if scores and sought.kind == "outcome":
            # What happened is told all over a page on the subject, seldom in the question's words.
            whole = fmean(heapq.nlargest(3, scores))
            scores = [max(score, (score + whole) / 2) for score in scores]
        scored += [(-prior * score, number, place) for place, score in enumerate(scores)]
    if not any(score for score, _, _ in scored):
        return []
    likeliest = heapq.nsmallest(limit * _POOL, scored)
    each_best = (min(own) for _, own in groupby(scored, key=lambda entry: entry[1]))
    pool = _read(chunks, dict.fromkeys([*likeliest, *each_best]), sought.kind)
    return sorted(_spread(pool, limit, sought.outlets), key=lambda passage: -passage.score)


def _priors(chunks: Sequence[Chunk], sought: Sought) -> Iterator[float]:
    """Yield how far each chunk is the kind of source that the query points to."""
    dated = [(chunk.page.published or "").endswith(sought.days) for chunk in chunks]
    for chunk, is_dated in zip(chunks, dated, strict=True):
        prior = _OTHER_DAY if any(dated) and not is_dated else 1.0
        if sought.outlets and chunk.page.publisher not in sought.outlets:
            prior *= _OTHER_OUTLET
        if sought.setting:
            said = {term for sentence in chunk.sentences for term in sentence.terms}
            absent = fmean(said.isdisjoint(concept.forms) for concept in sought.setting)
            prior *= _OTHER_SETTING**absent
        yield prior


def _read(
    chunks: Sequence[Chunk], scored: Iterable[tuple[float, int, int]], kind: str | None
) -> Iterator[Passage]:
    """Weigh in what only a sentence's text can tell."""
    for negated, number, place in scored:
        chunk = chunks[number]
        sentence = chunk.sentences[place]
        start, end = chunk.start + sentence.start, chunk.start + sentence.end
        text = chunk.page.text[start:end]
        if (worth := substance(text)) and not is_pull_quote(chunk.page.text, start, end):
            if kind and not offers(kind, text):
                worth *= _NO_NAME if kind == "name" else _OTHER_KIND
            yield Passage(chunk.page, start, end, round(-negated * worth, 4))


def _spread(passages: Iterable[Passage], limit: int, outlets: Collection[str]) -> list[Passage]:
    """Choose so that each further passage from a page has to be better.

    Each outlet that the query cites is heard, and so is each page when there are few.
    """
    ranked = sorted(passages, key=lambda passage: -passage.score)
    by_page: dict[str, dict[str, Passage]] = {}
    for passage in ranked:
        by_page.setdefault(passage.page.url, {}).setdefault(passage.text, passage)
    heard = {
        p for name in outlets for p in [p for p in ranked if p.page.publisher == name][:_HEARD]
    }
    if 2 * len(by_page) <= limit:
        heard |= {next(iter(found.values())) for found in by_page.values()}
    ordered = [
        (passage.score * _SAME_PAGE**place + (passage in heard), passage)
        for found in by_page.values()
        for place, passage in enumerate(found.values())
    ]
    return [passage for _, passage in sorted(ordered, key=lambda entry: -entry[0])[:limit]]

"""Choosing the sentences that best match a query, from local files and web pages alike."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean

from ..text.answers import offers
from ..text.prose import is_pull_quote, substance
from ..text.terms import joined_terms
from .base import Page, Passage
from .scoring import Frequencies, Scorer
from .sheets import Sheet, read_sheets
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


def rank(pages: Sequence[Page], words: str, limit: int) -> list[Passage]:
    """Return up to `limit` sentences of these pages, best first."""
    sheets = [sheet for page in pages for sheet in read_sheets(page)]
    joined = " ".join(joined_terms(sheet.text, sheet.language) for sheet in sheets)
    frequencies = Frequencies(joined.count(" ") + 1, Counter(joined.split()))
    publishers = {page.publisher for page in pages if page.publisher}
    sought = read_query(words, publishers, {sheet.language for sheet in sheets})
    return best_passages(sheets, sought, frequencies, limit)


def best_passages(
    sheets: Sequence[Sheet], sought: Sought, frequencies: Frequencies, limit: int
) -> list[Passage]:
    """Return the best sentences, without boilerplate and spread over the pages."""
    if not sought.concepts:
        return []
    scorer = Scorer(sought, frequencies)
    scored: list[tuple[float, int, int]] = []
    for number, (sheet, prior) in enumerate(zip(sheets, _priors(sheets, sought), strict=True)):
        scores = list(scorer.scores(sheet))
        if scores and sought.kind == "outcome":
            # What happened is told all over a page on the subject, seldom in the question's words.
            whole = fmean(heapq.nlargest(3, scores))
            scores = [max(score, (score + whole) / 2) for score in scores]
        scored += [(-prior * score, number, place) for place, score in enumerate(scores)]
    if not any(score for score, _, _ in scored):
        return []
    likeliest = heapq.nsmallest(limit * _POOL, scored)
    each_best = (min(own) for _, own in groupby(scored, key=lambda entry: entry[1]))
    pool = _read(sheets, dict.fromkeys([*likeliest, *each_best]), sought.kind)
    return sorted(_spread(pool, limit, sought.outlets), key=lambda passage: -passage.score)


def _priors(sheets: Sequence[Sheet], sought: Sought) -> Iterator[float]:
    """Yield how far each sheet is the kind of source that the query points to."""
    dated = [(sheet.page.published or "").endswith(sought.days) for sheet in sheets]
    for sheet, is_dated in zip(sheets, dated, strict=True):
        prior = _OTHER_DAY if any(dated) and not is_dated else 1.0
        if sought.outlets and sheet.page.publisher not in sought.outlets:
            prior *= _OTHER_OUTLET
        if sought.setting:
            said = {term for sentence in sheet.sentences for term in sentence.terms}
            absent = fmean(said.isdisjoint(concept.forms) for concept in sought.setting)
            prior *= _OTHER_SETTING**absent
        yield prior


def _read(
    sheets: Sequence[Sheet], scored: Iterable[tuple[float, int, int]], kind: str | None
) -> Iterator[Passage]:
    """Weigh in what only a sentence's text can tell."""
    for negated, number, place in scored:
        sheet = sheets[number]
        sentence = sheet.sentences[place]
        start, end = sheet.start + sentence.start, sheet.start + sentence.end
        text = sheet.page.text[start:end]
        if (worth := substance(text)) and not is_pull_quote(sheet.page.text, start, end):
            if kind and not offers(kind, text):
                worth *= _NO_NAME if kind == "name" else _OTHER_KIND
            yield Passage(sheet.page, start, end, round(-negated * worth, 4))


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

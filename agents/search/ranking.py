"""Choosing the sentences that best match a query, from local files and web pages alike."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from statistics import fmean

from ..text.answers import asked_for, offers
from ..text.concepts import read_concepts
from ..text.outlets import days_in, outlet_in
from ..text.prose import is_pull_quote, substance
from .base import Page, Passage
from .scoring import Frequencies, Scorer
from .sheets import Sheet, read_sheets

# What is left of a sentence's score when ...
_OTHER_OUTLET = 0.6
_OTHER_DAY = 0.8
_OTHER_KIND = 0.68
_SAME_PAGE = 0.97
_POOL = 8


def rank(pages: Sequence[Page], words: str, limit: int) -> list[Passage]:
    """Return up to `limit` sentences of these pages, best first."""
    sheets = [sheet for page in pages for sheet in read_sheets(page)]
    lines = [line for sheet in sheets for line in sheet.lines]
    frequencies = Frequencies(len(lines), Counter(" ".join(lines).split()))
    subject, outlets = subject_of(words, {page.publisher for page in pages})
    return best_passages(sheets, subject, frequencies, limit, outlets)


def subject_of(words: str, publishers: Iterable[str | None]) -> tuple[str, set[str]]:
    """Return a query without the publishers that it cites, and those publishers."""
    cited = {name: said for name in publishers if name and (said := outlet_in(words, name))}
    subject = words
    for said in sorted(cited.values(), key=lambda said: (-len(said), said)):
        subject = subject.replace(said, ",")
    return (subject, set(cited)) if read_concepts(subject) else (words, set())


def best_passages(
    sheets: Sequence[Sheet],
    words: str,
    frequencies: Frequencies,
    limit: int,
    outlets: Collection[str],
) -> list[Passage]:
    """Return the best sentences, without boilerplate and spread over the pages."""
    concepts = read_concepts(words, {sheet.language for sheet in sheets})
    if not concepts:
        return []
    scorer = Scorer(concepts, frequencies)
    days = days_in(words)
    dated = any((sheet.page.published or "").endswith(days) for sheet in sheets)
    kind = asked_for(words)
    scored: list[tuple[float, int, int]] = []
    for number, sheet in enumerate(sheets):
        prior = _OTHER_OUTLET if outlets and sheet.page.publisher not in outlets else 1.0
        if dated and not (sheet.page.published or "").endswith(days):
            prior *= _OTHER_DAY
        scores = list(scorer.scores(sheet))
        if kind == "outcome":
            # What happened is told all over a page on the subject, seldom in the question's words.
            whole = fmean(heapq.nlargest(3, scores))
            scores = [max(score, (score + whole) / 2) for score in scores]
        scored += [(-prior * score, number, place) for place, score in enumerate(scores)]
    if not any(score for score, _, _ in scored):
        return []
    pool = _read(sheets, heapq.nsmallest(limit * _POOL, scored), kind)
    return sorted(_spread(pool, limit), key=lambda passage: -passage.score)


def _read(
    sheets: Sequence[Sheet], scored: Iterable[tuple[float, int, int]], kind: str | None
) -> Iterator[Passage]:
    """Weigh in what only a sentence's text can tell."""
    for negated, number, place in scored:
        sheet = sheets[number]
        start, end = sheet.bounds[2 * place : 2 * place + 2]
        text = sheet.page.text[start:end]
        if (worth := substance(text)) and not is_pull_quote(sheet.page.text, start, end):
            worth *= _OTHER_KIND if kind and not offers(kind, text) else 1.0
            yield Passage(sheet.page, start, end, round(-negated * worth, 4))


def _spread(passages: Iterable[Passage], limit: int) -> list[Passage]:
    """Choose so that each further passage from a page has to be better, and few pages all speak."""
    by_page: dict[str, dict[str, Passage]] = {}
    for passage in sorted(passages, key=lambda passage: -passage.score):
        by_page.setdefault(passage.page.url, {}).setdefault(passage.text, passage)
    are_few = 2 * len(by_page) <= limit
    ordered = [
        (passage.score * _SAME_PAGE**place + (are_few and not place), passage)
        for found in by_page.values()
        for place, passage in enumerate(found.values())
    ]
    return [passage for _, passage in sorted(ordered, key=lambda entry: -entry[0])[:limit]]

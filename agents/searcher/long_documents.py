"""Finds the passages of a long document by what a query asks of it, not by how it names it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ..documents.page import Page
from ..documents.passages import Passage
from ..meaning.base import Meaning
from ..search.base import SearchQuery
from ..search.chunks import Chunk, read_chunks
from ..search.ranking import best_passages, query_terms
from ..text.bm25 import Bm25
from ..text.terms import terms
from .reranking import rerank
from .selection import Rankings

LONG = 60_000  # Characters
_CHUNKS = 8
_DOCUMENTS = 3
_OTHER_EDITION = 3  # Passages that are kept, in case only it has the answer.
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


def ranked_within(
    meaning: Meaning, query: SearchQuery, passages: Sequence[Passage], depth: int
) -> Rankings:
    """Return a shortlist in BM25's order and its first `depth` passages in the reranker's.

    "Orlen's debt in 2023" finds the signatures of Orlen's report for 2023, since few other lines
    repeat its title. So a long document keeps its places in the list, but they go to its best
    passages for the rest of the query. It also takes those of its other years' editions.
    """
    long = [page for page in dict.fromkeys(p.page for p in passages) if len(page.text) > LONG]
    rankings = [passages, rerank(meaning, query.words, passages[:depth])]
    for page in [one for one in long if _edition(query, one, long) == one][:_DOCUMENTS]:
        editions = {one for one in long if _edition(query, one, long) == page}
        rest = _without_title(query, page) or (query if len(editions) > 1 else None)
        places = sum(one.page in editions for one in passages)
        if rest and (found := best_passages(_best_chunks(page, rest), rest, places)):
            own = [found, rerank(meaning, rest.words, found[:depth])]
            rankings = [_in_place(*pair, editions) for pair in zip(rankings, own, strict=True)]
    return rankings


def _edition(query: SearchQuery, page: Page, pages: Sequence[Page]) -> Page:
    """Return the edition to read in a page's place: that of a year in the query, or the latest."""

    def series(one: Page) -> str:
        return re.sub(r"\d+", "", f"{one.publisher} {one.title}")

    years = {one: _YEAR.findall(one.title or "") for one in pages if series(one) == series(page)}
    dated = {one: int(max(own)) for one, own in years.items() if own}
    named = {int(year) for year in _YEAR.findall(query.words)}.intersection(dated.values())
    # A report also gives the figures of the year before.
    wanted = {year for year in named if year + 1 not in named} or {max(dated.values(), default=0)}
    if page not in dated or dated[page] in wanted:
        return page
    return next(one for one in dated if dated[one] == max(wanted))


def _without_title(query: SearchQuery, page: Page) -> SearchQuery | None:
    """Return the query without the words that name the page, if it has those and others."""
    naming = set(terms(f"{page.title or ''} {page.publisher or ''}", "en"))
    words = query.words.split()
    rest = [word for word in words if naming.isdisjoint(terms(word, "en"))]
    is_split = len(rest) < len(words) and terms(" ".join(rest), "en")
    return SearchQuery(" ".join(rest)) if is_split else None


def _best_chunks(page: Page, query: SearchQuery) -> list[Chunk]:
    chunks = _chunk_terms(page)
    wanted = query_terms(query, {chunk.language for chunk, _ in chunks})
    best = Bm25(wanted, [own for _, own in chunks]).best(_CHUNKS)
    return [chunks[number][0] for number in best]


@lru_cache(maxsize=8)
def _chunk_terms(page: Page) -> list[tuple[Chunk, list[str]]]:
    def with_headings(chunk: Chunk) -> str:
        above = page.layout.headings_above(chunk.start)
        return " ".join([*(page.text[one.start : one.end] for one in above), chunk.text])

    return [(one, terms(with_headings(one), one.language)) for one in read_chunks(page)]


def _in_place(
    ranking: Sequence[Passage], own: Sequence[Passage], pages: set[Page]
) -> list[Passage]:
    """Give the places and scores of the pages' passages to others. Those pushed out come last."""
    rest = iter(own)
    kept = [replace(next(rest, p), score=p.score) if p.page in pages else p for p in ranking]
    return kept + [p for p in ranking if p.page in pages and p.page != own[0].page][:_OTHER_EDITION]

"""Finds the passages of a long document by what a query asks of it, not by how it names it."""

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


def ranked_within(
    meaning: Meaning, query: SearchQuery, passages: Sequence[Passage], depth: int
) -> Rankings:
    """Return a shortlist in BM25's order and its first `depth` passages in the reranker's.

    "Orlen's debt in 2023" finds the signatures of Orlen's report for 2023, since few other lines
    repeat its title. So a long document keeps its places in the list, but they go to its best
    passages for the rest of the query.
    """
    long = [page for page in dict.fromkeys(p.page for p in passages) if len(page.text) > LONG]
    rankings = [passages, rerank(meaning, query.words, passages[:depth])]
    for page in long[:_DOCUMENTS]:
        rest = _without_title(query, page)
        places = sum(one.page == page for one in passages)
        if rest and (found := best_passages(_best_chunks(page, rest), rest, places)):
            own = [found, rerank(meaning, rest.words, found[:depth])]
            rankings = [_in_place(*pair) for pair in zip(rankings, own, strict=True)]
    return rankings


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
    bm25 = Bm25(wanted, [own for _, own in chunks])
    return [chunk for chunk, _ in sorted(chunks, key=lambda one: -bm25.score(one[1]))[:_CHUNKS]]


@lru_cache(maxsize=8)
def _chunk_terms(page: Page) -> list[tuple[Chunk, list[str]]]:
    def with_headings(chunk: Chunk) -> str:
        above = page.layout.headings_above(chunk.start)
        return " ".join([*(page.text[one.start : one.end] for one in above), chunk.text])

    return [(one, terms(with_headings(one), one.language)) for one in read_chunks(page)]


def _in_place(ranking: Sequence[Passage], own: Sequence[Passage]) -> list[Passage]:
    """Give the places and scores of one page's passages to these of the same page."""
    page, rest = own[0].page, iter(own)
    return [
        replace(next(rest, one), score=one.score) if one.page == page else one for one in ranking
    ]

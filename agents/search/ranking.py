"""The BM25 shortlist of passages for a query, from local files and web pages alike."""

import re
import sys
from calendar import month_name
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from ..documents.page import Page
from ..documents.passages import Passage
from ..text.bm25 import Bm25
from ..text.language import detect_language
from ..text.terms import terms
from .base import SearchQuery
from .chunks import Chunk, read_chunks

# A passage often leaves its subject to its neighbours or its page, which count for less.
_NEIGHBOURS, _PAGE = 0.25, 0.5
_OTHER_PUBLISHER = 0.5  # Where the query names a publisher.


def query_terms(query: SearchQuery, languages: Iterable[str]) -> list[str]:
    """Return a query's terms as they are stemmed in each of the sources' languages."""
    # To another language, the query's "what" and "the" would be rare and telling terms.
    own = detect_language(query.words)
    words = " ".join(word for word in query.words.split() if terms(word, own))
    return list(dict.fromkeys(t for one in sorted(languages) for t in terms(words, one)))


def cited_publishers(query: SearchQuery, publishers: Iterable[str]) -> list[str]:
    """Return the publishers that a query names. A name ends at a separator such as " - "."""
    short = {one: re.split(r" [-–|] ", one)[0] for one in publishers}
    return sorted(one for one in short if re.search(rf"\b{re.escape(short[one])}\b", query.words))


def rank(pages: Sequence[Page], query: SearchQuery, limit: int) -> list[Passage]:
    """Return up to `limit` passages of these pages, best first."""
    return best_passages([chunk for page in pages for chunk in read_chunks(page)], query, limit)


def closest_pages(pages: Sequence[Page], query: SearchQuery, limit: int) -> Sequence[Page]:
    """Return the pages worth ranking: to split one into passages costs far more than this."""
    if len(pages) <= limit:
        return pages
    languages = [detect_language(page.text) for page in pages]
    bodies = [
        terms(f"{page.title or ''} {page.text}", language)
        for page, language in zip(pages, languages, strict=True)
    ]
    bm25 = Bm25(query_terms(query, set(languages)), bodies)
    best = sorted(range(len(pages)), key=lambda number: -bm25.score(bodies[number]))
    return [pages[number] for number in sorted(best[:limit])]


def best_passages(chunks: Sequence[Chunk], query: SearchQuery, limit: int) -> list[Passage]:
    """Return the best passages. Half of the places go to the pages in turn."""
    wanted = query_terms(query, {chunk.language for chunk in chunks})
    cited = cited_publishers(query, {c.page.publisher for c in chunks if c.page.publisher})
    ranked = sorted(_scored(chunks, wanted, cited), key=lambda pair: -pair[0])
    best = ranked[0][0] if ranked else 0
    # A few passages are all worth reading, since an answer need not share a word with its query.
    if not wanted or not (best or len(ranked) <= limit):
        return []
    seen: Counter[str] = Counter()
    turns: list[int] = []
    for _, passage in ranked:
        turns.append(seen[passage.page.url])
        seen[passage.page.url] += 1
    chosen = set(sorted(range(len(ranked)), key=turns.__getitem__)[: limit // 2])
    chosen.update([n for n in range(len(ranked)) if n not in chosen][: limit - len(chosen)])
    return [replace(ranked[n][1], score=ranked[n][0] / (best or 1)) for n in sorted(chosen)]


def _scored(
    chunks: Sequence[Chunk], wanted: Sequence[str], cited: Collection[str]
) -> Iterator[tuple[float, Passage]]:
    """Score each passage by its own terms, its neighbours', its page's and its heading's."""
    sought = set(wanted)
    passages = [chunk.passages for chunk in chunks]
    by_chunk = [_passage_terms(chunk) for chunk in chunks]
    headings = [terms(_heading(chunk), chunk.language) for chunk in chunks]
    bodies = [[term for one in each for term in one] for each in by_chunk]
    passage_bm25 = Bm25(wanted, [one for each in by_chunk for one in each])
    page_bm25, heading_bm25 = Bm25(wanted, bodies), Bm25(wanted, headings)
    for number, (chunk, each) in enumerate(zip(chunks, by_chunk, strict=True)):
        page_score = page_bm25.score(bodies[number]) + heading_bm25.score(headings[number])
        prior = _OTHER_PUBLISHER if cited and chunk.page.publisher not in cited else 1
        held = [sought.intersection(one) for one in each]
        for place, (passage, own) in enumerate(zip(passages[number], each, strict=True)):
            if own and not passage.text.endswith(("?", "？")):
                near = sought.intersection(_context_terms(passage.context, chunk.language))
                near.update(*held[max(0, place - 1) : place + 2])
                around = _NEIGHBOURS * passage_bm25.weight(near - held[place])
                yield prior * (passage_bm25.score(own) + around + _PAGE * page_score), passage


@lru_cache(maxsize=256)
def _passage_terms(chunk: Chunk) -> list[list[str]]:
    return [[*map(sys.intern, terms(one.text, chunk.language))] for one in chunk.passages]


@lru_cache(maxsize=256)
def _context_terms(context: str, language: str) -> tuple[str, ...]:
    return tuple(terms(context, language))


def _heading(chunk: Chunk) -> str:
    """Return what a query may call a page by: its title, publisher and date."""
    page = chunk.page
    year, month, day = [*map(int, (page.published or "0").split("-")), 0, 0][:3]
    return " ".join(
        map(str, filter(None, [page.title, page.publisher, month_name[month], day, year]))
    )

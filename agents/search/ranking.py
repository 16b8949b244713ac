"""The BM25 shortlist of passages for a query, from local files and web pages alike."""

import re
from calendar import month_name
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain

from ..documents.page import Page
from ..documents.passages import Passage, contexts_of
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
    sought = frozenset(wanted)
    by_chunk = [_passage_terms(chunk) for chunk in chunks]
    headings = [terms(_heading(chunk), chunk.language) for chunk in chunks]
    bodies = [[*chain.from_iterable(each)] for each in by_chunk]
    passage_bm25 = Bm25(wanted, [*chain.from_iterable(by_chunk)])
    page_bm25, heading_bm25 = Bm25(wanted, bodies), Bm25(wanted, headings)
    weight = cache(passage_bm25.weight)

    @cache
    def in_context(context: str, language: str) -> frozenset[str]:
        return sought.intersection(terms(context, language))

    for chunk, each, body, heading in zip(chunks, by_chunk, bodies, headings, strict=True):
        page_score = page_bm25.score(body) + heading_bm25.score(heading)
        prior = _OTHER_PUBLISHER if cited and chunk.page.publisher not in cited else 1
        passages, held = chunk.passages, [*map(sought.intersection, each)]
        rows = zip(passages, contexts_of(passages), each, held, strict=True)
        for place, (passage, context, own, matched) in enumerate(rows):
            if own and not passage.text.endswith(("?", "？")):
                near = in_context(context, chunk.language).union(
                    *held[max(0, place - 1) : place + 2]
                )
                score = passage_bm25.score(own) if matched else 0.0
                around = _NEIGHBOURS * weight(near - matched)
                yield prior * (score + around + _PAGE * page_score), passage


@lru_cache(maxsize=256)
def _passage_terms(chunk: Chunk) -> list[tuple[str, ...]]:
    return [tuple(terms(one.text, chunk.language)) for one in chunk.passages]


def _heading(chunk: Chunk) -> str:
    """Return what a query may call a page by: its title, publisher and date."""
    page = chunk.page
    year, month, day = [*map(int, (page.published or "0").split("-")), 0, 0][:3]
    return " ".join(
        map(str, filter(None, [page.title, page.publisher, month_name[month], day, year]))
    )

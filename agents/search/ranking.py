"""The BM25 shortlist of passages for a query, from local files and web pages alike."""

import re
from calendar import month_name
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, count, islice
from operator import itemgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...ontology.layout import Span
from ...ontology.values import date_parts
from ..documents.page import Page
from ..documents.passages import Passage, contexts_of, read_passages
from ..text.bm25 import Bm25
from ..text.language import detect_language
from ..text.terms import Terms, terms
from .base import SearchQuery
from .chunks import Chunk, read_chunks

# A passage often leaves its subject to its neighbours or its page, which count for less.
_NEIGHBOURS, _PAGE = 0.25, 0.5
_OTHER_PUBLISHER = 0.5  # Where the query names a publisher.
# Each follow-up ranks all stored pages, which stay alive while their research is open.
_COUNTED: WeakKeyDictionary[Page, tuple[str, Counter[str], int]] = WeakKeyDictionary()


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
    languages, counts, lengths = zip(*map(_counted, pages), strict=True)
    wanted = query_terms(query, set(languages))
    bodies = [[t for t in wanted if t in own for _ in range(own[t])] for own in counts]
    best = Bm25(wanted, bodies, lengths).best(limit)
    return [pages[number] for number in sorted(best)]


def _counted(page: Page) -> tuple[str, Counter[str], int]:
    """Return a page's language, and how many terms it has, of each and in all."""
    if not (found := _COUNTED.get(page)):
        language = detect_language(page.text)
        words = terms(f"{page.title or ''} {page.text}", language)
        found = _COUNTED[page] = language, Counter(words), len(words)
    return found


def best_passages(chunks: Sequence[Chunk], query: SearchQuery, limit: int) -> list[Passage]:
    """Return the best passages. Half of the places go to the pages in turn."""
    wanted = query_terms(query, {chunk.language for chunk in chunks})
    cited = cited_publishers(query, {c.page.publisher for c in chunks if c.page.publisher})
    ranked = sorted(_scored(chunks, wanted, cited), key=itemgetter(0), reverse=True)
    best = ranked[0][0] if ranked else 0
    # A few passages are all worth reading, since an answer need not share a word with its query.
    if not wanted or not (best or len(ranked) <= limit):
        return []
    places: defaultdict[str, Iterator[int]] = defaultdict(count)
    turns = [next(places[page.url]) for _, page, _ in ranked]
    chosen = set(sorted(range(len(ranked)), key=turns.__getitem__)[: limit // 2])
    chosen.update([n for n in range(len(ranked)) if n not in chosen][: limit - len(chosen)])
    kept = (ranked[n] for n in sorted(chosen))
    return [Passage(page, *span, score / (best or 1)) for score, page, span in kept]


def _scored(
    chunks: Sequence[Chunk], wanted: Sequence[str], cited: Collection[str]
) -> Iterator[tuple[float, Page, Span]]:
    """Score each passage by its own terms, its neighbours', its page's and its heading's."""
    by_chunk = [*map(_read, chunks)]
    bm25 = Bm25(wanted, [own for each in by_chunk for own in each.terms])
    bodies = Bm25(wanted, [[*chain.from_iterable(each.terms)] for each in by_chunk]).scores()
    headings = Bm25(wanted, [terms(_heading(chunk), chunk.language) for chunk in chunks]).scores()
    scores, matches, weight = iter(bm25.scores()), iter(bm25.matches), cache(bm25.weight)
    in_context = cache(frozenset(wanted).intersection)
    for chunk, each, body, heading in zip(chunks, by_chunk, bodies, headings, strict=True):
        prior = _OTHER_PUBLISHER if cited and chunk.page.publisher not in cited else 1
        held = [frozenset[str](), *islice(matches, len(each.spans)), frozenset[str]()]
        rows = zip(each.spans, each.contexts, scores, held, held[1:], held[2:], strict=False)
        for span, context, score, before, own, after in rows:
            if span:
                around = _NEIGHBOURS * weight((in_context(context) | before | after) - own)
                yield prior * (score + around + _PAGE * (body + heading)), chunk.page, span


class _Passages(NamedTuple):
    """A chunk's passages. A question, or one without terms, has no span: it is only a neighbour."""

    spans: Sequence[Span | None]
    terms: Sequence[Terms]
    contexts: Sequence[Terms]


@lru_cache(maxsize=256)
def _read(chunk: Chunk) -> _Passages:
    """Keep tuples and no `Passage`, for thousands of those would burden the garbage collector."""
    passages = [*read_passages(chunk.page, chunk.start, chunk.end)]
    texts = [one.text for one in passages]
    own = [tuple(terms(text, chunk.language)) for text in texts]
    spans = [
        (one.start, one.end) if words and not text.endswith(("?", "？")) else None
        for one, text, words in zip(passages, texts, own, strict=True)
    ]
    contexts = [*contexts_of(passages)]
    words = {context: tuple(terms(context, chunk.language)) for context in set(contexts)}
    return _Passages(spans, own, [words[context] for context in contexts])


def _heading(chunk: Chunk) -> str:
    """Return what a query may call a page by: its title, publisher and date."""
    page = chunk.page
    year, month, day = [*date_parts(page.published or "0"), 0, 0][:3]
    return " ".join(
        map(str, filter(None, [page.title, page.publisher, month_name[month], day, year]))
    )

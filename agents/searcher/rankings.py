"""Ranks what a query has found, before a model reads the best of it."""

from collections.abc import Mapping, Sequence

from ...ontology.records import Query
from ...store.graph.evidence import source_id
from ..context import Context
from ..documents.page import Page
from ..inquiry import stored_pages
from ..search.ranking import rank
from .gathering import search_query
from .long_documents import LONG, ranked_within
from .reranking import rerank
from .searching import VOTERS, searches_of
from .selection import Rankings

_RELEVANT = 0.004  # The reranker's score from which a passage is worth reading.
_GOOD, _ENOUGH = 0.03, 3  # So many passages with this score earn an article a whole reading.
_SAMPLED = 6
_SHORT = 2500  # Characters up to which it is read whole in any case.


def rankings_of(context: Context, query: Query, depth: int) -> Rankings:
    """Return a query's shortlist, and its first `depth` passages as the reranker orders them."""
    passages = context.shortlists.pop(query.id, None)
    asked = search_query(context, query)
    if passages is None:  # The run has been resumed, and the search could not be repeated.
        sources = {one for search in searches_of(context, query) for one in search.found_source}
        pages = [p for p in stored_pages(context.graph).values() if source_id(p.url) in sources]
        passages = rank(sorted(pages, key=lambda page: page.url), asked, VOTERS)
    rankings = ranked_within(context.meaning, asked, passages, depth)
    if _is_selective(context, [query]):
        # Some needs have no good source, and what merely shares their words is not worth reading.
        relevant = {one.page for one in rankings[-1] if one.score >= _RELEVANT}
        return [[one for one in each if one.page in relevant] for each in rankings]
    return rankings


def in_passing(
    context: Context, queries: Sequence[Query], found: Mapping[str, Rankings]
) -> set[Page]:
    """Return the articles that only touch on a report's subject."""
    if not _is_selective(context, queries):
        return set()
    ranked = [(one, query) for query in queries for one in found[query.id][-1]]
    passing: set[Page] = set()
    for page in {one.page for one, _ in ranked if _SHORT < len(one.page.text) <= LONG}:
        own = [pair for pair in ranked if pair[0].page == page]
        good = {one.start for one, _ in own if one.score >= _GOOD}
        if 0 < len(good) < _ENOUGH:
            asked = search_query(context, max(own, key=lambda pair: pair[0].score)[1])
            sample = rerank(context.meaning, asked.words, rank([page], asked, _SAMPLED))
            good |= {one.start for one in sample if one.score >= _GOOD}
        if len(good) < _ENOUGH:
            passing.add(page)
    return passing


def _is_selective(context: Context, queries: Sequence[Query]) -> bool:
    understood = all(context.meaning.understands(one.text) for one in queries)
    return understood and context.request.form == "report"

"""The Searcher: from one query to stored sources, quotes and statements."""

import asyncio
from collections.abc import Callable, Sequence

from ...ontology.plurals import counted
from ...ontology.records import Query, SearchRun, UserRequest
from ..context import Context
from ..documents.page import Page
from ..documents.passages import Passage
from ..engines.protocols import Reader
from ..engines.records import Extract, QueryView
from ..inquiry import brief_of, stored_pages
from ..search.base import SearchError
from ..search.ranking import closest_pages, rank
from .gathering import best_of, gather, search_query
from .reranking import rerank
from .storing import record_search, store_pages, store_statements

SHORTLIST = 50  # The passages that BM25 finds for the reranker,
PASSAGES = 30  # and those of them that an engine is given.
VOTERS = 150  # The passages by which documents are ranked for a model to read.
_RECALLED = 12  # Stored documents that a follow-up reads before it searches.


def searches_of(context: Context, query: Query) -> list[SearchRun]:
    """Return the searches that this run has made for a query."""
    rows = context.graph.select("run-searches", query=[query.id], run=[context.run_id])
    return [context.graph.require(row["search"], SearchRun) for row in rows]


def is_searched(context: Context, query: Query) -> bool:
    """Say whether this run has searched for a query with success."""
    return any(search.outcome != "error" for search in searches_of(context, query))


def is_read_later(context: Context, query: Query) -> bool:
    """Say whether a model reads this query's documents together with the rest of its round's.

    A draft's claim, a user's own query and a refresh each look at their best passages instead.
    """
    by_passage = query.origin in ("claim", "user") or context.run.kind == "refresh"
    return isinstance(context.engine, Reader) and not by_passage


async def search(
    context: Context, query: Query, keep: Callable[[Passage], bool] | None = None
) -> None:
    """Search the back ends that fit, and store the search and its statements together.

    Only the passages that `keep` accepts are shown to the engine.
    """
    graph = context.graph
    context.say("Searcher", f"Searching: {query.text}")
    waits = is_read_later(context, query)
    limit = VOTERS if waits else SHORTLIST
    attempts = await gather(context, query, limit)
    if all(one.error and one.error.fatal for one in attempts):
        for attempt in attempts:
            record_search(context, query, attempt)
        failures = " ".join(str(one.error) for one in attempts)
        others = " Or choose other sources with --search or --docs." if context.online else ""
        raise SearchError(failures + others, fatal=True)
    passages = best_of(attempts, limit)
    if keep:
        passages = list(filter(keep, passages))

    async def store() -> None:
        store_pages(context, attempts)

    # The pages are stored while the engine reads them.
    extracts, _ = await asyncio.gather(_extract(context, query, [] if waits else passages), store())
    with graph.transaction():
        for attempt in attempts:
            record_search(context, query, attempt)
        stored = store_statements(context, query, extracts)
    if waits:
        context.shortlists[query.id] = passages
        return
    sources = len({extract.page.url for extract in extracts})
    found = f"{counted(stored, 'statement')} from {counted(sources, 'source')}"
    context.say(
        "Searcher", f"{found if stored else 'Nothing new' if keep else 'Nothing'} for: {query.text}"
    )


async def restore_shortlist(context: Context, query: Query) -> None:
    """Repeat a search that was stored before an interruption. The web's replies are cached.

    The graph keeps neither the order of the passages nor the links of their pages.
    """
    if query.id not in context.shortlists:
        attempts = await gather(context, query, VOTERS)
        if not any(one.error for one in attempts):
            context.shortlists[query.id] = best_of(attempts, VOTERS)


async def recall(context: Context, query: Query) -> None:
    """Answer a query from the documents that the graph holds, unless it gives pages to read."""
    asked = search_query(context, query)
    if asked.limits.pages:
        return
    stored = sorted(stored_pages(context.graph).values(), key=lambda page: (page.url, page.text))
    pages = [page for page in stored if asked.limits.admits(page.url, page.published)]
    closest = await asyncio.to_thread(closest_pages, pages, asked, _RECALLED)
    passages = await asyncio.to_thread(rank, closest, asked, SHORTLIST)
    extracts = await _extract(context, query, passages)
    with context.graph.transaction():
        store_statements(context, query, extracts)


async def read_page_for(context: Context, query: Query, page: Page) -> list[Extract]:
    """Store and return what one page says on a query. Its own links are not followed."""
    passages = await asyncio.to_thread(rank, [page], search_query(context, query), PASSAGES)
    extracts = await _extract(context, query, passages)
    with context.graph.transaction():
        store_statements(context, query, extracts, citations=False)
    return extracts


async def _extract(context: Context, query: Query, passages: Sequence[Passage]) -> list[Extract]:
    if not passages:
        return []
    await context.control.go_ahead()
    request = context.graph.linking(UserRequest, "has_query", query.id)[0]
    view = QueryView(id=query.id, text=query.text, origin=query.origin, focus=query.focus)
    # A follow-up adds to what its parent has found, so a shorter list serves.
    passages = passages[: PASSAGES if query.origin == "vertical" else SHORTLIST]
    passages = await asyncio.to_thread(rerank, context.meaning, view.words, passages)
    return await context.engine.extract(brief_of(request), view, passages[:PASSAGES])

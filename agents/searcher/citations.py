"""Follows a source's link or DOI to the document on which its statement rests."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from ...ontology.records import Citation, Query
from ...ontology.values import CitationStatus
from ...store import GraphManager
from ...store.graph.evidence import source_id
from ..context import Context
from ..documents.page import Page
from ..engines.records import ANSWERS
from ..search.base import LOCAL, NoSuchFile, SearchQuery
from ..search.limits import Limits
from ..text.urls import doi_of, doi_url
from ..web.errors import FetchError
from .gathering import known_paper, search_query
from .known_files import as_known
from .links import doi_in
from .searching import read_page_for
from .storing import store_page

MOST_AT_ONCE = 6


async def follow_citations(context: Context, queries: Sequence[str]) -> bool:
    """Read what the important and the disputed statements cite. Says whether any was read."""
    wanted: dict[str, list[str]] = defaultdict(list)
    for row in context.graph.select("citations-to-follow", query=queries) if queries else ():
        wanted[row["url"]].append(row["query"])
    if context.control.stopping:
        return False
    chosen = list(wanted.items())[:MOST_AT_ONCE]
    return any(await asyncio.gather(*(_follow(context, url, ids) for url, ids in chosen)))


async def _follow(context: Context, url: str, ids: Sequence[str]) -> bool:
    graph = context.graph
    queries = [graph.require(one, Query) for one in ids]
    asked = search_query(context, queries[0])
    try:
        page = await _read(context, url, asked)
    except FetchError as error:
        context.say("Searcher", f"Cited, not seen: {url} ({error})")
        _settle(graph, url, "unseen", None, str(error), shared=asked.limits.admits(url))
        return False
    context.say("Searcher", f"Reading a cited document: {page.title or page.url}")
    store_page(graph, page, context.run_id)
    extracts = [one for query in queries for one in await read_page_for(context, query, page)]
    found = any(one.relevance >= ANSWERS for one in extracts)
    if found or not page.abstract_only:
        _settle(graph, url, "found" if found else "not_found", source_id(page.url))
    else:
        _settle(graph, url, "unseen", source_id(page.url), "only its abstract could be read")
    return bool(extracts)


async def _read(context: Context, url: str, asked: SearchQuery) -> Page:
    """Return the document from this run's results, the user's files or the web."""
    limits, doi = asked.limits, doi_in(url)
    whole = (one for one in context.pages.get(url, ()) if not one.snippet)
    page = next(whole, None) or await _file(context, url, asked)
    if not page:
        if not limits.admits(url):
            raise FetchError("it is outside the limits")
        if not context.online:
            raise FetchError("it is not among the files, and the web is not in use")
        try:
            page = await context.online.read(url, limits)
        except FetchError:
            if not doi or doi_of(url):
                raise
            page = await context.online.read(doi_url(doi), limits)
        page = known_paper(context, page)
    if not limits.admits(page.url, page.published, page.doi):
        raise FetchError("it is outside the limits")
    return page


async def _file(context: Context, url: str, asked: SearchQuery) -> Page | None:
    pages = (url, doi_url(doi)) if (doi := doi_in(url)) else (url,)
    only = SearchQuery(asked.text, limits=Limits(pages=pages, only_pages=True))
    for backend in (one for one in context.backends if one.name == LOCAL):
        try:
            passages = (await backend.search(only, 1)).passages
        except NoSuchFile:
            return None
        page = passages[0].page if passages else (await backend.fetch([url])).get(url)
        return page and as_known(context.graph, page)
    return None


def _settle(
    graph: GraphManager,
    url: str,
    status: CitationStatus,
    cited: str | None,
    error: str | None = None,
    *,
    shared: bool = True,
) -> None:
    """Record the outcome, and have the statements that rest on one document count as that one."""
    citations = graph.search_nodes(Citation, url=url)
    with graph.transaction():
        if not cited and shared and len({one.citing for one in citations}) > 1:
            cited = graph.create_source(url, doi=doi_in(url))
        for one in citations:
            if one.status in ("found", "not_found") or one.citing == cited:
                graph.update_node(one.id, status="found" if one.citing == cited else one.status)
                continue
            graph.update_node(one.id, status=status, cited=cited, error=error)
            # A link to a page that does not speak to the point was only background.
            if cited and (status != "not_found" or doi_in(url)):
                graph.update_node(one.statement, relays=cited)

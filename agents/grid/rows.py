"""Finds the rows that the user has not named: the documents, or things in the sources."""

import asyncio
from collections import Counter
from urllib.parse import unquote

from ...ontology.errors import UsageError
from ...ontology.plurals import counted
from ...ontology.records import Grid, UserRequest
from ..context import Context
from ..documents.page import Page
from ..engines.attempts import attempt
from ..search.limits import Limits
from ..search.local.backend import LocalSearch
from ..searcher.direct import search_for
from ..searcher.gathering import notify
from ..searcher.known_files import as_known
from ..searcher.reranking import rerank
from ..text.names import same_name
from .limits import MAX_ROWS, too_many_documents
from .with_model import find_rows

_PASSAGES = 60

Documents = dict[str, list[Page]]
"""Pages by address. A very long file has several."""


async def documents_of(context: Context, grid: Grid) -> Documents:
    """Return the files and given pages within the request's limits, each with a row."""
    graph = context.graph
    limits = Limits.of(graph.require(grid.request, UserRequest))
    pages: list[Page] = []
    for backend in context.backends:
        if isinstance(backend, LocalSearch):
            pages += await asyncio.to_thread(backend.pages, limits, MAX_ROWS + 1)
    if online := context.online:
        fetched = await online.fetch(list(online.urls))
        pages += filter(None, map(fetched.get, online.urls))
        for url in (one for one in online.urls if not fetched.get(one)):
            notify(context, f"{url} could not be read, so it has no row.")
    documents: Documents = {}
    for page in (as_known(graph, one) for one in pages):
        documents.setdefault(page.url, []).append(page)
    if len(documents) > MAX_ROWS:
        raise UsageError(too_many_documents())
    titles = Counter(each[0].title for each in documents.values())
    with graph.transaction():
        for url, (page, *_) in documents.items():
            name = "/".join(page.names) or unquote(url)
            label = page.title if titles[page.title] == 1 else None
            graph.create_row(grid.id, label or name, url)
    return documents


async def add_found_rows(context: Context, grid: Grid) -> None:
    """Have the model name the things of the grid's kind, once a run and again at a refresh."""
    graph, kind = context.graph, grid.row_kind
    is_due = grid.run is None or (context.run.kind == "refresh" and grid.run != context.run_id)
    if not (kind and context.model and is_due):
        return
    context.say("Searcher", f"Looking for the rows: {kind}")
    found = await search_for(context, grid, grid.request, kind, _PASSAGES)
    passages = await asyncio.to_thread(rerank, context.meaning, kind, found)
    names: list[str] = []
    if passages:
        step = find_rows(context.model, grid.title, kind, passages)
        names = await attempt(step, context.listener, "Searcher", "found no rows for a grid") or []
    labels = [row.label for row in graph.rows(grid.id)]
    with graph.transaction():
        for name in names:
            if not any(same_name(name, label) for label in labels):
                labels.append(name)
                graph.create_row(grid.id, name)
        graph.update_node(grid.id, run=context.run_id)
    context.say("Searcher", f"The grid has {counted(len(labels), 'row')}")

"""The Searcher: from one query to stored sources, quotes and statements."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from ...ontology.plurals import counted
from ...ontology.records import Assessment, Query, SearchRun, UserRequest
from ...store import GraphManager
from ...store.graph.evidence import document_id, source_id
from ...store.views.statements import statement_views
from ..context import Context
from ..documents.page import Page
from ..documents.passages import Passage
from ..engines.base import Extract
from ..inquiry import brief_of, stored_pages
from ..search.base import Backend, Found, SearchError, SearchQuery
from ..search.ranking import rank
from .known_files import as_known, format_1_document, note_move, was_there
from .quality import rate

PASSAGES = 30
_OWN_DRAFT = "The draft itself is among the sources, and was left out."


@dataclass(frozen=True)
class _Attempt:
    backend: str
    started: datetime
    ended: datetime
    found: Found
    error: SearchError | None = None


def searches_of(context: Context, query: Query) -> list[SearchRun]:
    """Return the searches that this run has made for a query."""
    searches = (context.graph.require(one, SearchRun) for one in query.searched_by)
    return [search for search in searches if search.run == context.run_id]


def is_searched(context: Context, query: Query) -> bool:
    """Say whether this run has searched for a query with success."""
    return any(search.outcome != "error" for search in searches_of(context, query))


async def search(
    context: Context, query: Query, keep: Callable[[Passage], bool] | None = None
) -> None:
    """Search every back end, and store all that comes of it in one transaction.

    Only the passages that `keep` accepts are shown to the engine.
    """
    graph = context.graph
    context.say("Searcher", f"Searching: {query.text}")
    attempts = await asyncio.gather(
        *(_attempt(context, one, query.text) for one in context.backends)
    )
    if fatal := next((one for one in attempts if one.error and one.error.fatal), None):
        _record(context, query, fatal)
        raise SearchError(str(fatal.error), fatal=True)
    passages = [passage for attempt in attempts for passage in attempt.found.passages]
    if len(attempts) > 1:
        passages = sorted(passages, key=lambda passage: -passage.score)[:PASSAGES]
    if keep:
        passages = [one for one in filter(keep, passages) if not _is_reread(context, one)]
    extracts = await _extract(context, query, passages)
    with graph.transaction():
        for attempt in attempts:
            _record(context, query, attempt)
        stored = _store(context, query, extracts)
    sources = len({extract.page.url for extract in extracts})
    found = f"{counted(stored, 'statement')} from {counted(sources, 'source')}"
    context.say(
        "Searcher", f"{found if stored else 'Nothing new' if keep else 'Nothing'} for: {query.text}"
    )


async def recall(context: Context, query: Query) -> None:
    """Answer a query from the documents that the graph holds, with no search."""
    pages = sorted(stored_pages(context.graph).values(), key=lambda page: (page.url, page.text))
    passages = await asyncio.to_thread(rank, pages, SearchQuery(query.text), PASSAGES)
    extracts = await _extract(context, query, passages)
    with context.graph.transaction():
        _store(context, query, extracts)


def store_page(graph: GraphManager, page: Page, run: str) -> str:
    """Store a page once, with this research's view of it, and return its document's id."""
    document = document_id(source_id(page.url), page.text)
    with graph.transaction():
        note_move(graph, page)
        if graph.get_node(document):
            return document
        source = graph.create_source(
            page.url,
            title=page.title,
            publisher=page.publisher,
            published=page.published,
            authors=page.authors,
            doi=page.doi,
        )
        document = graph.create_document(
            source,
            page.text,
            snippet=page.snippet,
            page_starts=page.page_starts,
            layout=page.layout,
            file_sha256=page.digest,
        )
        quality, reasons = rate(page, date.today())
        graph.ensure_node(
            Assessment(
                id=graph.mint("assessment", document),
                assesses=source,
                document=document,
                run=run,
                retrieved=datetime.now(UTC),
                quality=round(quality, 2),
                reasons=reasons,
            )
        )
    return document


async def _attempt(context: Context, backend: Backend, words: str) -> _Attempt:
    started = datetime.now(UTC)
    try:
        found = await backend.search(SearchQuery(words), PASSAGES)
    except SearchError as error:
        if not error.fatal:
            context.say("Searcher", f"A search failed: {error}", warning=True)
        return _Attempt(backend.name, started, datetime.now(UTC), Found(words, ()), error)
    if backend.name == "local":  # The web's client counts its own, for it knows what was cached.
        context.ledger.count_search()
    return _Attempt(
        backend.name,
        started,
        datetime.now(UTC),
        _without_draft(context, _recognised(context, found)),
    )


def _recognised(context: Context, found: Found) -> Found:
    pages = {page: as_known(context.graph, page) for page in {one.page for one in found.passages}}
    return replace(
        found, passages=tuple(replace(one, page=pages[one.page]) for one in found.passages)
    )


def _is_reread(context: Context, passage: Passage) -> bool:
    old = format_1_document(context.graph, passage.page, context.run_id)
    return old is not None and was_there(old, passage)


def _without_draft(context: Context, found: Found) -> Found:
    """Leave out the draft that is being checked, which would bear out each of its own claims."""
    drafts = {request.draft for request in context.graph.requests()}
    others = tuple(passage for passage in found.passages if passage.page.text not in drafts)
    if len(others) < len(found.passages) and _OWN_DRAFT not in context.graph.notices():
        context.say("Searcher", _OWN_DRAFT, warning=True)
    return replace(found, passages=others)


async def _extract(context: Context, query: Query, passages: Sequence[Passage]) -> list[Extract]:
    if not passages:
        return []
    await context.control.go_ahead()
    request = context.graph.linking(UserRequest, "has_query", query.id)[0]
    return await context.engine.extract(brief_of(request), query.text, query.origin, passages)


def _record(context: Context, query: Query, attempt: _Attempt) -> None:
    graph = context.graph
    pages = dict.fromkeys(passage.page for passage in attempt.found.passages)
    with graph.transaction():
        for page in pages:
            store_page(graph, page, context.run_id)
            context.pages.setdefault(page.url, []).append(page)
        search_run = SearchRun(
            id=graph.mint("search", context.run_id, query.id, attempt.backend),
            backend=attempt.backend,
            words=attempt.found.words,
            outcome="error" if attempt.error else "found" if pages else "empty",
            error=str(attempt.error) if attempt.error else None,
            started=attempt.started,
            ended=attempt.ended,
            run=context.run_id,
            found_source=tuple({source_id(page.url) for page in pages}),
        )
        graph.add_edge(query.id, "searched_by", graph.upsert_node(search_run))


def _store(context: Context, query: Query, extracts: Sequence[Extract]) -> int:
    graph = context.graph
    rejected = statement_views(graph, graph.rejected()) if extracts else []
    for extract in extracts:
        document = store_page(graph, extract.page, context.run_id)
        # New words for a passage that a person has set aside would get around the ruling.
        overruled = [
            statement.id
            for statement in rejected
            for quote in statement.quotes
            if quote.document == document
            and any(start < quote.end and quote.start < end for start, end in extract.spans)
        ]
        for statement in overruled:
            graph.match_statement(statement, query.id, extract.relevance)
        if not overruled:
            graph.create_statement(
                extract.text,
                [graph.create_evidence(document, start, end) for start, end in extract.spans],
                query=query.id,
                relevance=extract.relevance,
                structure=extract.structure,
                speaker=extract.speaker,
                entities=extract.entities,
            )
    return len(extracts)

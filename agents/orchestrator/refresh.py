"""Searching again, and finding what has changed statement by statement.

Old documents and quotes stay. A statement whose quote has left its source is only withdrawn.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache

from ...ontology.plurals import counted
from ...ontology.records import Assessment, Change, Document, Query, Source, Statement
from ...ontology.text import one_line
from ...ontology.values import ChangeKind
from ...store import GraphManager
from ...store.graph.evidence import source_id
from ...store.views.records import StatementView
from ...store.views.statements import statement_views
from ..context import Context
from ..documents.page import Page
from ..documents.passages import Passage
from ..search.base import SearchError
from ..searcher.searching import searches_of
from ..text.terms import terms
from ..verifier.conflicts import find_conflicts, flag_for_review
from ..verifier.merging import merge
from .expansion import appraise

_SAME_POINT = 0.5  # The share of words from which a new statement is a withdrawn one's new version.


def queries_to_repeat(context: Context) -> list[Query]:
    """Return the queries that have been answered before, and not yet in this run."""
    rows = context.graph.select("queries-to-repeat", run=[context.run_id])
    return [context.graph.require(row["query"], Query) for row in rows]


def unseen(context: Context, query: Query) -> Callable[[Passage], bool]:
    """Return the test for the passages that earlier runs cannot have weighed."""
    graph = context.graph

    @cache
    def past(page: Page) -> tuple[list[str], list[str]]:
        earlier = [one for one in _documents(graph, page.url) if not _is_new(context, one)]
        statements = statement_views(graph, (s for one in earlier for s in one.extracted_statement))
        broken = [one for one in statements if not one.withdrawn and not _holds(one, [page])]
        return [one_line(d.text) for d in earlier], [
            one_line(q.text) for s in broken for q in s.quotes
        ]

    def test(passage: Passage) -> bool:
        texts, broken = past(passage.page)
        if not texts:
            # A follow-up that was answered without a search has not missed what it never sought.
            return len(query.searched_by) > len(searches_of(context, query))
        words = one_line(passage.text)
        return not any(words in text for text in texts) or any(words in quote for quote in broken)

    return test


async def compare(context: Context) -> None:
    """Record what is new, changed and gone, then judge the requests that it touches."""
    graph = context.graph
    if left := queries_to_repeat(context):
        errors = [search.error for query in left for search in searches_of(context, query)]
        if errors and not context.control.stopping:
            raise SearchError(f"The refresh is incomplete, for a search failed: {errors[0]}")
        undone = counted(len(left), "query", "queries")
        context.say("Searcher", f"The refresh left out {undone}.", warning=True)
    statements = [one for one in statement_views(graph, graph.ids(Statement)) if one.quotes]
    pages = await _current_pages(context, {one.quotes[0].url for one in statements})
    fresh = [
        s for s in statements if _is_new(context, graph.require(s.quotes[0].document, Document))
    ]
    old = [one for one in statements if one not in fresh and one.quotes[0].url in pages]
    gone = [one for one in old if not one.withdrawn and _is_gone(one, pages[one.quotes[0].url])]
    back = [one for one in old if one.withdrawn and _holds(one, pages[one.quotes[0].url])]
    with graph.transaction():
        _record(context, gone, [*fresh, *back])
    changes = graph.linking(Change, "run", context.run_id)
    if not changes:
        context.say("Verifier", "Nothing has changed")
        return
    await asyncio.to_thread(merge, graph, context.meaning)
    changed = (
        graph.get_node(one, Statement) for c in changes for one in (c.about, c.replaces) if one
    )
    touched = {query for statement in changed if statement for query in statement.answers}
    for request in graph.requests():
        if queries := [one for one in graph.queries(request.id) if one.id in touched]:
            await find_conflicts(context, request.id)
            if asked := [
                one.id for one in queries if one.origin != "claim" and one.status != "skipped"
            ]:
                await appraise(context, request.id, asked, expand=False)
    context.say("Verifier", counted(len(graph.linking(Change, "run", context.run_id)), "change"))


def _documents(graph: GraphManager, url: str) -> list[Document]:
    source = graph.get_node(source_id(url), Source)
    return [graph.require(one, Document) for one in source.has_document] if source else []


def _is_new(context: Context, document: Document) -> bool:
    assessments = context.graph.linking(Assessment, "document", document.id)
    return any(one.run == context.run_id for one in assessments)


def _holds(statement: StatementView, pages: Sequence[Page]) -> bool:
    texts = [one_line(page.text) for page in pages]
    return any(all(one_line(quote.text) in text for quote in statement.quotes) for text in texts)


def _is_gone(statement: StatementView, pages: Sequence[Page]) -> bool:
    """An excerpt proves nothing about its page, and words may differ between the two."""
    excerpted = any(page.snippet or statement.quotes[0].snippet for page in pages)
    return not excerpted and not _holds(statement, pages)


async def _current_pages(context: Context, urls: set[str]) -> dict[str, list[Page]]:
    """Return each source as it is now: no page if it is gone, no entry if that is unknown."""
    pages = {url: list(set(found)) for url, found in context.pages.items()}
    for backend in context.backends:
        if not (missing := sorted(urls - pages.keys())):
            break
        try:
            fetched = await backend.fetch(missing)
        except SearchError as error:
            context.say("Searcher", f"Some sources could not be read again: {error}", warning=True)
        else:
            pages |= {url: [page] if page else [] for url, page in fetched.items()}
    return pages


def _record(context: Context, gone: Sequence[StatementView], new: Sequence[StatementView]) -> None:
    graph, run = context.graph, context.run_id

    def note(kind: ChangeKind, about: StatementView, replaces: str | None = None) -> None:
        change = graph.mint("change", run, about.id)
        graph.ensure_node(
            Change(
                id=change, kind=kind, text=about.text, run=run, about=about.id, replaces=replaces
            )
        )

    unmatched = list(new)
    for statement in gone:
        graph.update_node(statement.id, withdrawn=True)
        heir = max(unmatched, key=lambda one: _likeness(statement, one), default=None)
        if heir and _likeness(statement, heir) >= _SAME_POINT:
            unmatched.remove(heir)
            note("changed", heir, statement.id)
        else:
            note("gone", statement)
        for target in (statement.id, *statement.conflicts):
            flag_for_review(graph, target, run, f"Its source no longer says: {statement.text}")
    for statement in new:
        graph.update_node(statement.id, withdrawn=False)
        note("new", statement)


def _likeness(old: StatementView, new: StatementView) -> float:
    if old.quotes[0].source != new.quotes[0].source:
        return 0
    ours, theirs = ({t for quote in one.quotes for t in terms(quote.text)} for one in (old, new))
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))

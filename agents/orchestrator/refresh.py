"""Searching again, and finding what has changed statement by statement.

Old documents and quotes stay. A statement whose quote has left its source is only withdrawn.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from ...ontology.layout import read_layout
from ...ontology.plurals import counted
from ...ontology.records import Assessment, Change, Document, Query, Source, Statement
from ...ontology.text import one_line
from ...ontology.values import ChangeKind
from ...store import GraphManager
from ...store.graph.evidence import source_id
from ...store.tables.stored import has_cell
from ...store.views.records import Quote, StatementView
from ...store.views.refreshing import unchanged
from ...store.views.statements import statement_views
from ..context import Context
from ..documents.page import Page
from ..documents.passages import Passage
from ..engines.records import ANSWERS
from ..search.base import SearchError
from ..searcher.citations import follow_citations
from ..searcher.known_files import format_1_document, is_still_there, was_there
from ..searcher.searching import searches_of
from ..text.terms import terms
from ..verifier.conflicts import find_conflicts, flag_for_review
from ..verifier.merging import merge
from .expansion import appraise
from .rereading import is_whole, reread

_SAME_POINT = 0.5  # The share of words from which a new statement is a withdrawn one's new version.


def queries_to_repeat(context: Context) -> list[Query]:
    """Return the queries that have been answered before, and not yet in this run."""
    rows = context.graph.select("queries-to-repeat", run=[context.run_id])
    return [context.graph.require(row["query"], Query) for row in rows]


def unseen(context: Context, query: Query) -> Callable[[Passage], bool]:
    """Return a filter for the passages that earlier runs have not seen."""
    graph = context.graph

    @cache
    def past(page: Page) -> tuple[list[str], list[str]]:
        earlier = [one for one in _documents(graph, page.url) if not _is_new(context, one)]
        statements = statement_views(graph, (s for one in earlier for s in one.extracted_statement))
        broken = [one for one in statements if not one.withdrawn and not _holds(graph, one, [page])]
        return [one_line(d.text) for d in earlier], [
            one_line(q.text) for s in broken for q in s.said
        ]

    def test(passage: Passage) -> bool:
        if not is_whole(context, passage.page):
            return False
        texts, broken = past(passage.page)
        earlier = [one for one in _documents(graph, passage.page.url) if not _is_new(context, one)]
        if not texts:
            # A new page is no news for a follow-up that was answered without a search.
            return len(query.searched_by) > len(searches_of(context, query))
        if passage.page.volume and any(one.file_sha256 == passage.page.digest for one in earlier):
            return False  # Another volume of a file that has not changed.
        if (old := format_1_document(graph, passage.page, context.run_id)) and was_there(
            graph, old, passage
        ):
            return False
        words = one_line(passage.text)
        if passage.cell:
            written = passage.page.text[passage.start : passage.end]
            return not any(has_cell(d.text, read_layout(d.layout), written, words) for d in earlier)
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
    pages = await reread(context, {one.quotes[0].url for one in statements})
    fresh = [
        s for s in statements if _is_new(context, graph.require(s.quotes[0].document, Document))
    ]
    old = [one for one in statements if one not in fresh and one.quotes[0].url in pages]
    gone = [
        one for one in old if not one.withdrawn and _is_gone(graph, one, pages[one.quotes[0].url])
    ]
    back = [one for one in old if one.withdrawn and _holds(graph, one, pages[one.quotes[0].url])]
    with graph.transaction():
        _record(context, gone, [*fresh, *back])
    changes = graph.linking(Change, "run", context.run_id)
    if not changes:
        context.say("Verifier", unchanged(context.run))
        return
    changed = (
        graph.get_node(one, Statement) for c in changes for one in (c.about, c.replaces) if one
    )
    touched = {query for statement in changed if statement for query in statement.answers}
    await follow_citations(context, sorted(touched))
    await asyncio.to_thread(merge, graph, context.meaning)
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


def _holds(graph: GraphManager, statement: StatementView, pages: Sequence[Page]) -> bool:
    old = graph.require(statement.quotes[0].document, Document)
    written = {quote.id: quote.text for quote in statement.quotes}

    def has(page: Page, quote: Quote) -> bool:
        if page.digest and page.digest == old.file_sha256:
            return True
        if quote.cell:  # Its figure and its headers may all still be there, and not together.
            return has_cell(page.text, page.layout, written[quote.id], quote.cell)
        if one_line(quote.text) in _flat(page):
            return True
        return not (old.file_sha256 or old.layout) and is_still_there(graph, old, quote.text, page)

    return any(all(has(page, quote) for quote in statement.said) for page in pages)


@lru_cache(maxsize=8)
def _flat(page: Page) -> str:
    return one_line(page.text)


def _is_gone(graph: GraphManager, statement: StatementView, pages: Sequence[Page]) -> bool:
    """Say whether a quote has left its source. That cannot be known from a snippet."""
    excerpted = any(page.snippet or page.abstract_only for page in pages)
    return not (excerpted or statement.quotes[0].snippet or _holds(graph, statement, pages))


def _record(context: Context, gone: Sequence[StatementView], new: Sequence[StatementView]) -> None:
    graph, run = context.graph, context.run_id
    cited = {one for section in graph.sections() if section.role != "gaps" for one in section.uses}

    def note(kind: ChangeKind, about: StatementView, replaces: str | None = None) -> None:
        if context.run.engine == "offline" and about.relevance < ANSWERS and about.id not in cited:
            return  # It is only a lead.
        change = graph.mint("change", run, about.id)
        graph.ensure_node(
            Change(
                id=change, kind=kind, text=about.text, run=run, about=about.id, replaces=replaces
            )
        )

    unmatched = list(new)
    for statement in gone:
        graph.update_node(statement.id, withdrawn=True)
        successor = max(unmatched, key=lambda one: _similarity(statement, one), default=None)
        if successor and _similarity(statement, successor) >= _SAME_POINT:
            unmatched.remove(successor)
            note("changed", successor, statement.id)
        else:
            note("gone", statement)
        for target in (statement.id, *statement.conflicts):
            flag_for_review(graph, target, run, f"Its source no longer says: {statement.text}")
    for statement in new:
        graph.update_node(statement.id, withdrawn=False)
        note("new", statement)


def _similarity(old: StatementView, new: StatementView) -> float:
    if old.quotes[0].source != new.quotes[0].source:
        return 0
    ours, theirs = ({t for quote in one.said for t in terms(quote.text)} for one in (old, new))
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))

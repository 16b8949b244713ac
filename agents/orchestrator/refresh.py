"""Searching again, and finding what has changed statement by statement.

Old documents and quotes stay. A statement whose quote has left its source is only withdrawn.
"""

import asyncio
from collections.abc import Sequence

from ...ontology.plurals import counted
from ...ontology.records import Change, Document, Query, Statement
from ...ontology.values import ChangeKind
from ...store import GraphManager
from ...store.views.records import StatementView
from ...store.views.refreshing import unchanged
from ...store.views.statements import statement_views
from ..context import Context
from ..documents.page import Page
from ..engines.records import ANSWERS
from ..search.base import SearchError
from ..searcher.citations import follow_citations
from ..searcher.searching import searches_of
from ..text.terms import terms
from ..verifier.conflicts import find_conflicts, flag_for_review
from ..verifier.merging import merge
from .expansion import appraise
from .rereading import reread
from .versions import is_new_version, still_says

_SAME_POINT = 0.5  # The share of words from which a new statement is a withdrawn one's new version.


def queries_to_repeat(context: Context) -> list[Query]:
    """Return the queries that have been answered before, and not yet in this run."""
    rows = context.graph.select("queries-to-repeat", run=[context.run_id])
    return [context.graph.require(row["query"], Query) for row in rows]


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
    fresh: list[StatementView] = []
    gone: list[StatementView] = []
    back: list[StatementView] = []
    for one in statements:
        quote = one.quotes[0]
        if is_new_version(context, graph.require(quote.document, Document)):
            fresh.append(one)
        elif quote.url not in pages:
            continue
        elif one.withdrawn and still_says(graph, one, pages[quote.url]):
            back.append(one)
        elif not one.withdrawn and _is_gone(graph, one, pages[quote.url]):
            gone.append(one)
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
    await asyncio.to_thread(merge, graph, context.meaning, touched)
    for request in graph.requests():
        if queries := [one for one in graph.queries(request.id) if one.id in touched]:
            await find_conflicts(context, request.id)
            asked = [one.id for one in queries if one.origin != "claim" and one.status != "skipped"]
            if asked:
                await appraise(context, request.id, asked, expand=False)
    context.say("Verifier", counted(len(graph.linking(Change, "run", context.run_id)), "change"))


def _is_gone(graph: GraphManager, statement: StatementView, pages: Sequence[Page]) -> bool:
    """Say whether a quote has left its source. That cannot be known from a snippet."""
    excerpted = any(page.snippet or page.abstract_only for page in pages)
    return not (excerpted or statement.quotes[0].snippet or still_says(graph, statement, pages))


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

"""Has a model read the best documents of a round once, for all of a request's queries together."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import replace

from ...ontology.layout import Span
from ...ontology.node import Json
from ...ontology.plurals import counted
from ...ontology.records import Query, Reading
from ...store.graph.evidence import document_id, source_id
from .. import scale
from ..context import Context
from ..documents.page import Page
from ..documents.passages import Passage
from ..engines.protocols import Reader
from ..engines.records import Extract, QueryView
from ..inquiry import brief_of
from ..together import together
from .rankings import in_passing, rankings_of
from .searching import SHORTLIST, is_read_later, is_searched, restore_shortlist
from .selection import Rankings, batches, is_in, select, tokens_of
from .storing import store_page, store_statements

_EXCERPTS = {"fact": 0.3, "answer": 0.1, "report": 0.05}
_RERANKED = 480  # The passages that the reranker scores in one round, over all queries.
_LESSER_FIT = 0.9  # Scales a statement's relevance for each query but the one that it fits best.
# A model has few grades of relevance. Within one, a search's best passages stay first.
_TOP, _AT_TOP = 4, 1.02


def tokens_read(context: Context, before_round: int | None = None) -> int:
    """Return how much source text this run has had read."""
    own = (one for one in _readings(context) if one.run == context.run_id)
    return sum(one.input_tokens for one in own if not before_round or one.round < before_round)


async def read_round(context: Context, queries: Sequence[Query]) -> None:
    """Read what these queries have found. Each call is stored as it ends, so none is repeated."""
    engine, request, run = context.engine, context.request, context.run
    waiting = [q for q in queries if is_read_later(context, q) and is_searched(context, q)]
    if request.form == "report":  # A long request makes a poor search, and its needs cover it.
        waiting = [one for one in waiting if one.origin != "question"] or waiting
    if not waiting or not isinstance(engine, Reader):
        return
    await together(context.control.unless_stopped(restore_shortlist(context, q)) for q in waiting)
    depth = min(SHORTLIST, _RERANKED // len(waiting))
    found = {q.id: await asyncio.to_thread(rankings_of, context, q, depth) for q in waiting}
    pages = {passage.page for rankings in found.values() for passage in rankings[0]}
    before = tokens_read(context, run.round)
    readings = _readings(context)
    done = [one for one in readings if (one.run, one.round) == (run.id, run.round)]
    passing = await asyncio.to_thread(in_passing, context, waiting, found)
    groups = await asyncio.to_thread(
        select,
        list(found.values()),
        _spans([one for one in readings if one not in done], pages),
        scale.round_budget(context.settings, request, before),
        _EXCERPTS[request.form or "answer"],
        in_passing=passing,
    )
    # An interrupted round plans the same calls again, and makes those that were not stored.
    stored = _spans(done, pages)
    planned = batches(groups, engine.reading_size())
    calls = [rest for call in planned if (rest := [s for s in call if not is_in(s, stored)])]
    if calls:
        sources = len({sentence.page.url for batch in calls for sentence in batch})
        context.say("Searcher", f"Reading {counted(sources, 'source')}")
    await together(
        context.control.unless_stopped(_read(context, engine, batch, found)) for batch in calls
    )


async def _read(
    context: Context, engine: Reader, sentences: Sequence[Passage], found: dict[str, Rankings]
) -> None:
    graph, request = context.graph, context.request
    await context.control.go_ahead()
    # An earlier follow-up query has had its turn, and its parent stands for it.
    queries = [
        one
        for one in graph.queries(request.id)
        if one.status != "skipped" and (one.id in found or not graph.parent_of(one.id))
    ]
    views = [QueryView(id=q.id, text=q.text, origin=q.origin, focus=q.focus) for q in queries]
    pages = dict.fromkeys(sentence.page for sentence in sentences)
    shortlists = {
        id: [p for p in rankings[-1] if p.page in pages] for id, rankings in found.items()
    }
    extracts = await engine.read(brief_of(request), views, sentences, shortlists)
    by_query: dict[str, list[Extract]] = {}
    for extract in extracts:
        finders = [id for id, own in shortlists.items() if any(p.page == extract.page for p in own)]
        answered = extract.queries or finders[: 1 if request.form == "report" else None]
        for place, query in enumerate(_with_parents(context, answered)):
            relevance = extract.relevance * (_LESSER_FIT if place else 1)
            if query in found and _quotes_any(extract, found[query][-1][:_TOP]):
                relevance *= _AT_TOP
            by_query.setdefault(query, []).append(replace(extract, relevance=relevance))
    with graph.transaction():
        for query, own in by_query.items():
            store_statements(context, graph.require(query, Query), own)
        for page in pages:
            _record(context, page, [one for one in sentences if one.page == page])
    titles = "; ".join(page.title or page.url for page in pages)
    context.say("Searcher", f"{counted(len(extracts), 'statement')} from: {titles[:200]}")


def _quotes_any(extract: Extract, passages: Sequence[Passage]) -> bool:
    return any(is_in(one, {extract.page: extract.spans}) for one in passages)


def _with_parents(context: Context, queries: Sequence[str]) -> list[str]:
    """In a report, what a follow-up query finds counts for the need that it was made for."""
    found = list(queries)
    for query in found if context.request.form == "report" else ():
        if (parent := context.graph.parent_of(query)) and parent not in found:
            found.append(parent)
    return found


def _readings(context: Context) -> list[Reading]:
    rows = context.graph.select("documents-read", request=[context.request.id])
    return [context.graph.require(row["reading"], Reading) for row in rows]


def _spans(readings: Sequence[Reading], pages: set[Page]) -> dict[Page, list[Span]]:
    by_id = {document_id(source_id(page.url), page.text): page for page in pages}
    spans: dict[Page, list[Span]] = {}
    for one in readings:
        if one.document in by_id:
            spans.setdefault(by_id[one.document], []).extend(map(tuple, json.loads(one.spans)))
    return spans


def _record(context: Context, page: Page, sentences: Sequence[Passage]) -> None:
    graph, run = context.graph, context.run
    spans: list[Span] = []
    for one in sentences:
        joins = spans and not page.text[spans[-1][1] : one.start].strip(" \n|")
        spans.append((spans.pop()[0] if joins else one.start, one.end))
    document = store_page(graph, page, run.id)
    graph.upsert_node(
        Reading(
            id=graph.mint("reading", run.id, run.round, document, spans[0][0]),
            request=run.request,
            run=run.id,
            round=run.round,
            document=document,
            spans=Json(json.dumps(spans, separators=(",", ":"))),
            input_tokens=tokens_of(sentences),
        )
    )

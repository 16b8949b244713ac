"""Researches a timeline: finds its sources, reads their events, and merges the accounts."""

import asyncio
from collections.abc import Sequence

from ...ontology.plurals import counted
from ...ontology.records import Timeline, UserRequest
from ...store.graph.evidence import source_id
from ...store.views.timelines import EventView, timeline_view
from ..context import Context
from ..documents.page import Page
from ..engines.attempts import attempt
from ..engines.offline.scores import best_of_each_page, unmentioned_names
from ..searcher.direct import is_new, is_trusted, search_for
from ..searcher.reranking import rerank
from .accounts import DraftAccount
from .dating import dates_of
from .grouping import AccountText, group_accounts
from .offline import candidates, find_accounts
from .storing import store_event
from .with_model import match_accounts, read_accounts

_PASSAGES = 60
_PAGES = {"quick": 6, "standard": 12, "deep": 24}
_SENTENCES = 20  # What a model reads of each page, on average.
_TRAILING = 7.0  # The log-odds by which a page may trail the most relevant.
_ON_TOPIC = -4.0


async def build_timelines(context: Context) -> None:
    """Build the timeline of the run's request or, in a refresh, add to every timeline."""
    run = context.run
    for timeline in context.graph.timelines():
        is_refresh = run.kind == "refresh" and timeline.run != run.id
        if is_refresh or (timeline.request == run.request and not timeline.run):
            await context.control.unless_stopped(_build(context, timeline))


async def _build(context: Context, timeline: Timeline) -> None:
    graph = context.graph
    await context.control.go_ahead()
    pages = [
        one for one in await _pages(context, timeline) if not timeline.run or is_new(context, one)
    ]
    context.say("Searcher", f"Reading {counted(len(pages), 'source')} for events")
    events = timeline_view(graph, timeline).events
    known_quotes = {(q.url, q.text) for event in events for q in event.quotes}
    drafts = [
        one
        for one in (await _read(context, timeline, pages) if pages else [])
        if not all(
            (one.extract.page.url, one.extract.page.text[a:b]) in known_quotes
            for a, b in one.extract.spans
        )
    ]
    groups = await _group(context, events, drafts) if drafts else []
    with graph.transaction():
        for group in groups:
            event = events[group[0]].id if group[0] < len(events) else None
            new = [drafts[n - len(events)] for n in group if n >= len(events)]
            store_event(context, timeline, event, new)
        graph.update_node(timeline.id, run=context.run_id)
    found = len(timeline_view(graph, timeline).events)
    context.say("Verifier", f"The timeline has {counted(found, 'event')}")


async def _pages(context: Context, timeline: Timeline) -> list[Page]:
    """Return the pages that are about the subject, the most relevant first."""
    subject, meaning = timeline.subject, context.meaning
    context.say("Searcher", f"Searching: {subject}")
    found = await search_for(context, timeline, timeline.request, subject, _PASSAGES)
    best = best_of_each_page(await asyncio.to_thread(rerank, meaning, subject, found))
    best = [
        one
        for one in best
        if is_trusted(context, one.page)
        and not unmentioned_names(subject, f"{one.context} {one.page.text}")
    ]
    scores = await asyncio.to_thread(
        meaning.relevance, subject, [one.in_context(subject) for one in best]
    )
    least = max(_ON_TOPIC, max(scores, default=0) - _TRAILING)
    pages = [one.page for one, score in zip(best, scores, strict=True) if score >= least]
    return pages[: _PAGES[context.settings.depth]]


async def _read(context: Context, timeline: Timeline, pages: Sequence[Page]) -> list[DraftAccount]:
    subject = timeline.subject
    if context.model:
        ranked = await asyncio.to_thread(candidates, subject, pages)
        most = _SENTENCES * _PAGES[context.settings.depth]
        dated = [one for one in ranked if dates_of(one)][: most * 2 // 3]
        shown = list(dict.fromkeys([*dated, *ranked]))[:most]
        language = context.graph.require(timeline.request, UserRequest).language or "en"
        step = read_accounts(context.model, subject, language, shown)
        found = await attempt(step, context.listener, "Searcher", "picked a timeline's events")
        if found is not None:
            return found
    return await asyncio.to_thread(find_accounts, context.meaning, subject, pages)


async def _group(
    context: Context, events: Sequence[EventView], drafts: Sequence[DraftAccount]
) -> list[list[int]]:
    """Group the known events and the new accounts, which are numbered after them."""
    accounts = [AccountText(e.text, e.date, e.dating.date_text, e.quotes[0].source) for e in events]
    accounts += [
        AccountText(
            one.extract.text,
            one.dating and one.dating.time,
            one.dating and one.dating.words,
            source_id(one.extract.page.url),
            one.headline,
        )
        for one in drafts
    ]
    if context.model and len(accounts) > 1:
        step = match_accounts(context.model, accounts, len(events))
        groups = await attempt(step, context.listener, "Verifier", "merged a timeline's events")
        if groups:
            return groups
    return await asyncio.to_thread(group_accounts, context.meaning, accounts, len(events))

"""Sends a query to the back ends that fit it, and makes one source of what they share."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from ...ontology.records import Query, UserRequest
from ..context import Context
from ..documents.page import Page
from ..documents.passages import Passage
from ..inquiry import stored_pages
from ..search.base import GIVEN, LOCAL, Backend, Found, NoSuchFile, SearchError, SearchQuery
from ..search.limits import Limits
from ..search.ranking import rank
from ..text.questions import subject_of
from ..turns import interleave
from .known_files import as_known

_OWN_DRAFT = "The draft itself is among the sources, and was left out."


@dataclass(frozen=True)
class Attempt:
    """One search of one back end."""

    backend: str
    started: datetime
    ended: datetime
    found: Found
    error: SearchError | None = None


def search_query(context: Context, query: Query) -> SearchQuery:
    """Return a query as the back ends take it, with the limits of the request that it serves."""
    request = context.graph.linking(UserRequest, "has_query", query.id)[0]
    return SearchQuery(
        subject_of(query.text), query.focus, limits=Limits.of(request), news=query.news
    )


async def gather(context: Context, query: Query, limit: int) -> list[Attempt]:
    """Search for a query, on the services that the planner chose for it."""
    return await gather_for(context, search_query(context, query), limit, query.backends)


async def gather_for(
    context: Context, asked: SearchQuery, limit: int, named: Sequence[str] = ()
) -> list[Attempt]:
    """Search the files, the given pages and the named services, or else all.

    If all of those services fail, the others are tried. Each failure is reported once.
    """

    async def search(backends: Sequence[Backend]) -> list[Attempt]:
        return await asyncio.gather(*(_attempt(context, one, asked, limit) for one in backends))

    online, limits = context.online, asked.limits
    has_pages = online and (online.urls or limits.pages)
    own = [one for one in context.backends if one.name == LOCAL or has_pages and one.name == GIVEN]
    services = list(online.engines.values()) if online and not limits.only_pages else []
    chosen = [one for one in services if one.name in named] or services
    attempts = await search([*own, *chosen])
    if all(one.error for one in attempts[len(own) :]):
        attempts += await search([one for one in services if one not in chosen])
    if not all(one.error and one.error.fatal for one in attempts):
        for attempt in attempts:
            if attempt.error:
                opening = "" if attempt.backend == GIVEN else "A search failed: "
                notify(context, f"{opening}{attempt.error}")
    return await _without_duplicates(context, attempts, asked, limit)


def best_of(attempts: Sequence[Attempt], limit: int) -> list[Passage]:
    """Take each back end's passages in turn, since the scores of two searches do not compare."""
    return interleave(attempt.found.passages for attempt in attempts)[:limit]


def notify(context: Context, notice: str) -> None:
    """Warn of something, unless this run has done so already."""
    if notice not in context.run.notices:
        context.say("Searcher", notice, warning=True)


def known_paper(context: Context, page: Page) -> Page:
    """Return the page under which the research has this paper: the first that had its DOI."""
    if not page.doi:
        return page
    if not context.papers:
        stored = sorted(stored_pages(context.graph).values(), key=lambda one: len(one.text))
        context.papers.update({one.doi: one for one in stored if one.doi})
    known = context.papers.setdefault(page.doi, page)
    return page if known.url == page.url else known


async def _attempt(context: Context, backend: Backend, asked: SearchQuery, limit: int) -> Attempt:
    started = datetime.now(UTC)
    try:
        found = await backend.search(asked, limit)
    except NoSuchFile as error:
        if not context.online:
            notify(context, f"{error} With --docs alone nothing is fetched: add --url to read it.")
        found = Found(asked.words, ())
    except SearchError as error:
        return Attempt(backend.name, started, datetime.now(UTC), Found(asked.words, ()), error)
    if backend.name == LOCAL:  # The web's client counts its own, for it knows what was cached.
        context.ledger.count_search()
    # The draft that is being checked would bear out each of its own claims.
    drafts = {request.draft for request in context.graph.requests()}
    pages = {page: as_known(context.graph, page) for page in {one.page for one in found.passages}}
    others = tuple(
        replace(one, page=pages[one.page]) for one in found.passages if one.page.text not in drafts
    )
    if len(others) < len(found.passages):
        notify(context, _OWN_DRAFT)
    return Attempt(backend.name, started, datetime.now(UTC), replace(found, passages=others))


async def _without_duplicates(
    context: Context, attempts: list[Attempt], asked: SearchQuery, limit: int
) -> list[Attempt]:
    """Keep one text for each address and each DOI: a file's, or else the first whole one."""
    found = dict.fromkeys((a.backend, p.page) for a in attempts for p in a.found.passages)
    by_url: dict[str, Page] = {}
    kept: dict[Page, Page] = {}
    for backend, page in sorted(found, key=lambda one: one[1].snippet or one[1].abstract_only):
        first = by_url.setdefault(page.url, known_paper(context, page) if context.online else page)
        usable = asked.limits.admits(first.url, first.published) or first.url == page.url
        if backend != LOCAL and usable and first != page:
            kept[page] = first
    if not kept:
        return attempts
    seen = {page for _, page in found}
    merged: list[Attempt] = []
    for attempt in attempts:
        passages = [one for one in attempt.found.passages if one.page not in kept]
        others = {kept[one.page] for one in attempt.found.passages if one.page in kept}
        # A paper from an earlier query is read for this one too. A refresh reads it again itself.
        if (earlier := list(others - seen)) and context.run.kind != "refresh":
            seen.update(earlier)
            passages += await asyncio.to_thread(rank, earlier, asked, limit)
        merged.append(replace(attempt, found=replace(attempt.found, passages=tuple(passages))))
    return merged

"""One run's ways to the web: its back ends, and the reading of single addresses and DOIs."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from ..documents.page import Page
from ..events import Event
from ..middleware.services import Services
from ..text.urls import canonical_url, doi_of
from ..web.crossref import Crossref
from ..web.errors import FetchError, Forbidden, Gone, ServiceError
from ..web.fetcher import Fetcher
from ..web.hits import Hit
from ..web.wayback import Wayback
from . import registry
from .base import GIVEN, Found, SearchError, SearchQuery
from .limits import Limits
from .openalex import OpenAlexSearch
from .ranking import rank


class Online:
    """The chosen search services, and itself the back end that reads the given pages.

    Attributes:
        urls: The pages given with `--url`, which alone may be private.
    """

    name = GIVEN

    def __init__(self, services: Services, names: Sequence[str], urls: Sequence[str]) -> None:
        self._services, self.urls = services, tuple(urls)
        self._fetcher = Fetcher(services, self.urls)
        self.engines = {name: registry.create(name, services, self._fetcher) for name in names}
        self._pages: dict[str, Page] = {}

    @cached_property
    def crossref(self) -> Crossref:
        """Says which papers are retracted."""
        return Crossref(self._services)

    @cached_property
    def wayback(self) -> Wayback:
        """Finds copies of pages that are gone."""
        return Wayback(self._services)

    async def search(self, query: SearchQuery, limit: int) -> Found:
        """Return the best passages of the given pages, or raise SearchError if none can be read."""
        failures: list[str] = []

        async def given(url: str) -> Page | None:
            try:
                return await self.read(url, Limits())
            except FetchError as error:
                failures.append(f"{url} could not be read: {error}.")

        urls = dict.fromkeys((*self.urls, *query.limits.pages))
        pages = {page.url: page for page in await asyncio.gather(*map(given, urls)) if page}
        if self._services.fresh:
            failures.clear()  # A refresh tells which pages are gone, and which it could not read.
        if failures and not pages:
            raise SearchError(" ".join(sorted(failures)), fatal=bool(self.urls))
        for failure in failures:
            self._services.listener(Event("Searcher", failure, warning=True))
        passages = await asyncio.to_thread(rank, list(pages.values()), query, limit)
        return Found(query.words, tuple(passages))

    async def fetch(self, urls: list[str]) -> dict[str, Page | None]:
        """Read pages again. None means gone for certain; a URL it cannot judge is left out."""
        pages: dict[str, Page | None] = {}

        async def again(url: str) -> None:
            try:
                pages[url] = await self.read(url, Limits())
            except Gone:
                pages[url] = None
            except FetchError:
                pass

        await asyncio.gather(*(again(url) for url in urls if canonical_url(url)))
        return pages

    async def read(self, url: str, limits: Limits) -> Page:
        """Return the page at an address, or the paper of a DOI's, or raise FetchError."""
        if url not in self._pages:
            doi = doi_of(url)
            page = await (self._paper(url, doi, limits) if doi else self._page(url, limits))
            self._pages[url] = page
        return self._pages[url]

    async def _page(self, url: str, limits: Limits) -> Page:
        try:
            page = await self._fetcher.read(url, limits.admits)
        except (Forbidden, Gone):
            raise
        except FetchError:
            # Tavily can read pages that need a browser. An address from --url may be an intranet's.
            tavily = self.engines.get("tavily") if url not in self.urls else None
            if not (page := tavily and (await tavily.fetch([url])).get(url)):
                raise
        return Hit(url=page.url).page(page) or page

    async def _paper(self, url: str, doi: str, limits: Limits) -> Page:
        """Try the open copy, then the publisher's page, and settle for the abstract."""
        records: list[Hit] = []
        reason = "neither OpenAlex nor Crossref has a text for this DOI"
        try:
            with suppress(ServiceError):
                records += filter(None, [await self._openalex.look_up(url)])
            if registered := await self.crossref.look_up(doi):
                records.append(registered.paper)
        except ServiceError as error:
            reason = str(error).rstrip(".")
        if not records:
            raise FetchError(reason)
        paper = replace(
            records[0],
            abstract=max((one.abstract for one in records), key=len),
            retracted=any(one.retracted for one in records),
        )
        for record in records:
            try:
                whole = await self._openalex.full_text(record, limits)
            except FetchError as error:
                reason = str(error)
                continue
            if (page := await asyncio.to_thread(paper.page, whole)) and not page.abstract_only:
                return page
        if not (page := await asyncio.to_thread(paper.page)):
            raise FetchError(reason)
        return page

    @cached_property
    def _openalex(self) -> OpenAlexSearch:
        chosen = self.engines.get("openalex")
        if isinstance(chosen, OpenAlexSearch):
            return chosen
        return OpenAlexSearch(self._services, self._fetcher)

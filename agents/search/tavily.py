"""Web search through Tavily."""

import asyncio
from typing import TYPE_CHECKING

from ...ontology.text import one_line
from ...store.network import is_local
from ..documents.page import Page
from ..events import Event
from ..middleware.lazy import Lazy
from ..middleware.log import logger
from ..middleware.services import Services
from ..settings import TAVILY_URL, bare_url
from .base import Found, SearchError, SearchQuery
from .ranking import rank
from .results import Result, Results, web_address

if TYPE_CHECKING:
    from .tavily_api import TavilyApi

MAX_QUERY = 400
MAX_EXTRACT = 20


class TavilySearch:
    """The back end that searches the web. It connects on the first uncached request."""

    name = "tavily"

    def __init__(self, services: Services) -> None:
        self._settings, self._cache = services.settings, services.cache
        self._ledger, self._listener = services.ledger, services.listener
        self._fresh = services.fresh
        services.on_close(self.aclose)
        self._url = bare_url(self._settings.tavily_base_url or TAVILY_URL)
        self._api = Lazy(self._connect)

    async def search(self, query: SearchQuery, limit: int) -> Found:
        """Return up to `limit` passages, or raise SearchError."""
        sent = shorten(query.words)
        if not sent:
            return Found(sent, ())
        answer = self._recall("search", sent)
        if answer is None:
            answer = await (await self._api.get()).search(sent)
            self._ledger.count_search()
            self._keep("search", sent, answer)
            logger.info("Searcher: Tavily has %d results for %r", len(answer.results), sent)
        results = await self._with_texts(answer.results)
        passages = await asyncio.to_thread(lambda: rank(_pages(results), query, limit))
        return Found(sent, tuple(passages))

    async def fetch(self, urls: list[str]) -> dict[str, Page | None]:
        """Read pages again. None means gone for certain; a URL it cannot judge is left out."""
        pages: dict[str, Page | None] = {}
        for url, result in (await self._extract(urls)).items():
            page = await asyncio.to_thread(result.page)
            if page or result.gone:
                pages[url] = page
        return pages

    async def aclose(self) -> None:
        """Close the connections."""
        if self._api.made:
            await self._api.made.aclose()

    async def _with_texts(self, results: list[Result]) -> list[Result]:
        """Fill in the text of results that came without it, as far as it can be had."""
        try:
            read = await self._extract([each.url for each in results if not each.raw_content])
        except SearchError as error:
            self._listener(Event("Searcher", f"Using snippets for some pages. {error}", True))
            return results
        return [
            each.model_copy(update={"raw_content": read[each.url].raw_content})
            if each.url in read
            else each
            for each in results
        ]

    async def _extract(self, urls: list[str]) -> dict[str, Result]:
        """Return what Tavily says of each web address. A local file's is never sent."""
        known = {url: self._recall("extract", url) for url in urls if web_address(url)}
        missing = [url for url, answer in known.items() if answer is None]
        for start in range(0, len(missing), MAX_EXTRACT):
            batch = missing[start : start + MAX_EXTRACT]
            answer = await (await self._api.get()).extract(batch)
            logger.info("Searcher: Tavily read %d of %d pages", len(answer.results), len(batch))
            for url in batch:
                address = web_address(url)
                said = [r for r in answer.results + answer.failed_results if r.address == address]
                known[url] = own = Results(results=said)
                self._keep("extract", url, own)
        return {url: own.results[0] for url, own in known.items() if own and own.results}

    def _recall(self, kind: str, subject: str) -> Results | None:
        text = None if self._fresh else self._cache.get([self._url, kind, subject])
        return None if text is None else Results.model_validate_json(text)

    def _keep(self, kind: str, subject: str, answer: Results) -> None:
        self._cache.put([self._url, kind, subject], answer.model_dump_json())

    def _connect(self) -> "TavilyApi":
        from .tavily_api import TavilyApi

        if self._settings.origin("tavily_base_url") == ".env" and not is_local(self._url):
            message = f"Searches go to {self._url}, as the .env file in this folder says"
            self._listener(Event("Searcher", message, warning=True, passing=True))
        if not self._settings.tavily_api_key:
            key = self._settings.label("tavily_api_key")
            message = f"Using Tavily's rate-limited keyless mode. Set {key} for more searches"
            self._listener(Event("Searcher", message, warning=True, passing=True))
        return TavilyApi(self._settings, self._listener)


def shorten(words: str) -> str:
    """Fit a query to Tavily's limit by dropping its middle: a long one often ends in its point."""
    words = one_line(words)
    if len(words) <= MAX_QUERY:
        return words
    half = MAX_QUERY // 2
    head, tail = words[:half], words[1 - half :]
    return f"{head.rpartition(' ')[0] or head} {tail.partition(' ')[2] or tail}"


def _pages(results: list[Result]) -> list[Page]:
    """Return one page for each address, whole rather than a snippet."""
    pages: dict[str, Page] = {}
    for page in filter(None, (each.page() for each in results)):
        if page.url not in pages or (pages[page.url].snippet and not page.snippet):
            pages[page.url] = page
    return list(pages.values())

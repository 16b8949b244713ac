"""What the back ends on the web share: paging, limits, reading the pages, and ranking."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import ClassVar

from ...ontology.text import one_line
from ..documents.page import Page
from ..events import Event
from ..middleware.log import logger
from ..middleware.services import Services
from ..text.language import detect_language
from ..text.terms import terms
from ..text.urls import canonical_url
from ..web.errors import FetchError, Gone, PrivateAddress, ServiceError
from ..web.fetcher import Fetcher
from ..web.hits import Hit
from .base import Found, SearchError, SearchQuery
from .limits import Limits
from .ranking import rank

Batches = AsyncGenerator[list[Hit]]

_MOST_BATCHES = 3
_MOST_KEYWORDS = 12


class RemoteSearch(ABC):
    """A search service. A subclass says what to send, and how to read the replies.

    Attributes:
        results: How many results of a search are read.
        full_texts: For how many of them the whole text is sought.
    """

    name: str
    results: ClassVar[int] = 8
    full_texts: ClassVar[int] = 8

    def __init__(self, services: Services, fetcher: Fetcher) -> None:
        self.services, self.settings, self.fetcher = services, services.settings, fetcher

    def wordings(self, query: SearchQuery) -> Sequence[str]:
        """Return the query in the service's syntax. Each is tried if those before find nothing."""
        return [one_line(query.words)]

    @abstractmethod
    def batches(self, words: str, query: SearchQuery) -> Batches:
        """Yield the results, one reply at a time, or raise ServiceError."""

    async def full_text(self, hit: Hit, limits: Limits) -> Page | None:
        """Return the whole text of a result, or raise FetchError or ServiceError."""
        return await self.fetcher.read(hit.url, limits.admits)

    async def look_up(self, url: str) -> Hit | None:
        """Return the result that the service has for an address, or raise ServiceError."""
        return Hit(url=url)

    async def search(self, query: SearchQuery, limit: int) -> Found:
        """Return up to `limit` passages from within the query's limits, or raise SearchError."""
        limits, words = query.limits, query.words
        hits: dict[str, Hit] = {}
        left_out: set[str] = set()
        for words in filter(None, dict.fromkeys(self.wordings(query))):
            await self._collect(words, query, hits, left_out)
            if hits or left_out:
                break
        logger.info("Searcher: %s has %d results for %r", self.name, len(hits), words)
        read = await self.read(list(hits.values())[: self.results], limits)
        # Only the page itself may have told its date.
        left_out |= {page.url for page in read if not limits.admits(page.url, page.published)}
        pages = list({page.url: page for page in read if page.url not in left_out}.values())
        passages = await asyncio.to_thread(rank, pages, query, limit)
        return Found(words, tuple(passages), tuple(sorted(left_out)))

    async def count(self, query: SearchQuery) -> int:
        """Make one request, read no page, and return the number of results."""
        async with aclosing(self.batches(self.wordings(query)[0], query)) as batches:
            return len(await anext(batches, list[Hit]()))

    async def read(self, hits: Sequence[Hit], limits: Limits) -> list[Page]:
        """Return each result's whole text, or else its abstract or snippet."""
        reading = (self._page(hit, limits, n < self.full_texts) for n, hit in enumerate(hits))
        return [page for page in await asyncio.gather(*reading) if page]

    async def fetch(self, urls: list[str]) -> dict[str, Page | None]:
        """Read pages again. None means gone for certain; a URL it cannot judge is left out."""
        pages: dict[str, Page | None] = {}

        async def again(url: str) -> None:
            hit = None
            try:
                if hit := await self.look_up(url):
                    whole = None if hit.text else await self.full_text(hit, Limits())
                    if page := await asyncio.to_thread(hit.page, whole):
                        pages[url] = page
            except (FetchError, ServiceError) as error:
                if isinstance(error, Gone) and not (hit and hit.is_paper):
                    pages[url] = None
                logger.info("Searcher: %s was not read again: %s", url, error)

        await asyncio.gather(*(again(url) for url in urls if canonical_url(url)))
        return pages

    def warn(self, message: str, *, passing: bool = False) -> None:
        """Tell the user, and unless it is `passing`, the report."""
        self.services.listener(Event("Searcher", message, warning=True, passing=passing))

    async def _collect(
        self, words: str, query: SearchQuery, hits: dict[str, Hit], left_out: set[str]
    ) -> None:
        """Page through the results until enough are within the limits."""
        try:
            async with aclosing(self.batches(words, query)) as batches:
                for _ in range(_MOST_BATCHES):
                    before = len(hits) + len(left_out)
                    for hit in filter(None, map(Hit.cleaned, await anext(batches, list[Hit]()))):
                        if not query.limits.admits(hit.url, hit.published):
                            left_out.add(hit.url)
                        elif hit.url not in hits or (hit.text and not hits[hit.url].text):
                            hits[hit.url] = hit
                    if len(hits) >= self.results or len(hits) + len(left_out) == before:
                        return
        except ServiceError as error:
            if not hits:
                raise SearchError(str(error), fatal=error.fatal) from None
            self.warn(f"Only the first results of a search were read. {error}")

    async def _page(self, hit: Hit, limits: Limits, whole: bool) -> Page | None:
        page = None
        try:
            if whole and not hit.text:
                page = await self.full_text(hit, limits)
        except (FetchError, ServiceError) as error:
            logger.info("Searcher: no full text of %s: %s", hit.url, error)
            if isinstance(error, Gone):
                if not hit.is_paper:
                    return None
            elif isinstance(error, ServiceError) and error.fatal:
                self.warn(f"Some results were not read in full. {error}")
            elif isinstance(error, PrivateAddress) or not (hit.abstract or hit.snippet):
                self.warn(f"{hit.url} could not be read: {str(error).rstrip('.')}.")
        return await asyncio.to_thread(hit.page, page)


def keywords(query: SearchQuery) -> list[str]:
    """Return the query's content words in lower case, in which no service sees an operator."""
    language = detect_language(query.words)
    words = re.findall(r"\w+(?:[-.]\w+)*", query.words.lower())
    content = [word for word in words if terms(word, language)] or words
    return list(dict.fromkeys(content))[:_MOST_KEYWORDS]

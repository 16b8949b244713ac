"""Web search through Tavily, which also supplies the text of the pages."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ...ontology.text import one_line
from ..documents.page import Page
from ..text.dates import read_date
from ..text.urls import canonical_url
from ..web.errors import ServiceError
from ..web.hits import Hit
from ..web.replies import Record
from .base import SearchQuery
from .limits import Limits
from .remote import Batches, RemoteSearch

MAX_QUERY = 400
MAX_EXTRACT = 20
_GONE = re.compile(r"\b(?:404|410)\b")


class _Result(Record):
    url: str = ""
    title: str = ""
    content: str = ""
    raw_content: str = ""
    published_date: str = ""
    error: str = ""

    @property
    def gone(self) -> bool:
        return bool(_GONE.search(self.error.replace(self.url, "")))

    def hit(self) -> Hit:
        return Hit(
            url=self.url,
            title=self.title,
            published=read_date(self.published_date),
            text=self.raw_content.strip(),
            snippet=self.content,
        )


class _Reply(Record):
    results: list[_Result]
    failed_results: list[_Result] = []


class TavilySearch(RemoteSearch):
    """Tavily's search, with its extract for results that come without their text."""

    name = "tavily"

    def wordings(self, query: SearchQuery) -> Sequence[str]:
        """Fit a query to the limit by dropping its middle: a long one often ends in its point."""
        words, half = one_line(query.words), MAX_QUERY // 2
        if len(words) <= MAX_QUERY:
            return [words]
        head, tail = words[:half], words[1 - half :]
        return [f"{head.rpartition(' ')[0] or head} {tail.partition(' ')[2] or tail}"]

    async def batches(self, words: str, query: SearchQuery) -> Batches:
        """Yield the one batch that Tavily gives."""
        limits = query.limits
        reply = await self._client.search(
            words,
            topic="news" if query.news else "general",
            search_depth="basic",
            max_results=self.results,
            include_raw_content="markdown",
            include_published_date=True,
            include_domains=limits.sites or None,
            exclude_domains=limits.excluded_sites or None,
            start_date=limits.first_day or None,
            end_date=limits.last_day or None,
            **self._freshness,
        )
        yield [result.hit() for result in _Reply.model_validate(reply).results]

    async def read(self, hits: Sequence[Hit], limits: Limits) -> list[Page]:
        """Have Tavily extract the missing texts, before the fetcher tries."""
        extracted = await self._extract([hit.url for hit in hits if not hit.text])
        texts = {url: result.raw_content.strip() for url, result in extracted.items()}
        filled = [replace(hit, text=hit.text or texts.get(hit.url, "")) for hit in hits]
        return await super().read(filled, limits)

    async def fetch(self, urls: list[str]) -> dict[str, Page | None]:
        """Read pages again through Tavily, since another reader's text would differ."""
        pages: dict[str, Page | None] = {}
        for url, result in (await self._extract(urls)).items():
            page = await asyncio.to_thread(replace(result.hit(), url=url).page)
            if page or result.gone:
                pages[url] = page
        return pages

    async def _extract(self, urls: list[str]) -> dict[str, _Result]:
        """Return what Tavily says of each web address. A local file's is never sent."""
        wanted = [url for url in urls if canonical_url(url)]
        said: dict[str | None, _Result] = {}
        seconds = min(60, max(1, int(self.settings.search_timeout) - 1))
        options = {"format": "markdown", "timeout": seconds, **self._freshness}
        for start in range(0, len(wanted), MAX_EXTRACT):
            batch = wanted[start : start + MAX_EXTRACT]
            try:
                reply = _Reply.model_validate(await self._client.extract(batch, **options))
            except ServiceError as error:
                self.warn(f"Tavily could not read some pages. {error}")
                break
            said |= {canonical_url(one.url): one for one in reply.failed_results + reply.results}
        return {url: said[url] for url in wanted if url in said}

    @property
    def _freshness(self) -> dict[str, int]:
        return {"max_age_hours": 0} if self.services.fresh else {}

    @cached_property
    def _client(self) -> Any:  # The library's methods are only partly typed.
        from ..web.tavily_client import connect

        if not self.settings.tavily_api_key:
            setting = self.settings.label("tavily_api_key")
            keyless = f"Using Tavily's rate-limited keyless mode. Set {setting} for more searches"
            self.warn(keyless, passing=True)
        return connect(self.services, _Reply.model_validate_json)

"""Searches the preprints on arXiv."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from ...ontology.text import one_line
from ...ontology.values import PartialDate
from ..documents.page import Page
from ..middleware.services import Services
from ..text.urls import host_of
from ..web.api import Api, Service
from ..web.errors import ServiceError
from ..web.fetcher import Fetcher
from ..web.hits import Hit, read_page
from ..web.pacing import Pacer
from ..web.replies import Xml, parse_xml
from .base import SearchQuery
from .limits import Limits
from .remote import Batches, RemoteSearch, keywords

INTERVAL = 3.0
_ID = re.compile(r"/abs/(([\w.-]+(?:/\d+)?)v\d+)$")


class ArxivSearch(RemoteSearch):
    """Reads the abstracts, and the PDFs of the first papers. A paper is cited with its version."""

    name = "arxiv"
    full_texts = 2

    def __init__(self, services: Services, fetcher: Fetcher) -> None:
        super().__init__(services, fetcher)
        self._pdfs: dict[str, Page] = {}

    def wordings(self, query: SearchQuery) -> Sequence[str]:
        """Ask for all of the keywords, and then for any, within the dates."""
        fields, limits = [f"all:{word}" for word in keywords(query)], query.limits
        wordings = [joint.join(fields) for joint in (" AND ", " OR ")]
        if not (fields and (limits.since or limits.until)):
            return wordings
        span = f"{limits.first_day or '1991-01-01'}0000 TO {limits.last_day or '2999-12-31'}2359"
        return [f"({one}) AND submittedDate:[{span.replace('-', '')}]" for one in wordings]

    async def batches(self, words: str, query: SearchQuery) -> Batches:
        """Yield the entries until the feed's total is reached."""
        start, total = 0, 1
        while start < total:
            params = {"search_query": words, "start": start, "max_results": self.results}
            hits, total = await self._api.call("/api/query", _parse, params, search=True)
            yield hits
            start += len(hits)

    async def look_up(self, url: str) -> Hit | None:
        """Return the entry of an arXiv address."""
        if host_of(url) != "arxiv.org" or not (name := _ID.search(url)):
            return None
        hits, _ = await self._api.call("/api/query", _parse, {"id_list": name[1]})
        return hits[0].cleaned() if hits else None

    async def full_text(self, hit: Hit, limits: Limits) -> Page | None:
        """Return the PDF, from the host that arXiv keeps for programs."""
        if hit.full_text and hit.url not in self._pdfs:
            data = await self._api.download(hit.full_text)
            self._pdfs[hit.url] = await asyncio.to_thread(
                read_page, data, "application/pdf", hit.url
            )
        return self._pdfs.get(hit.url)

    @cached_property
    def _api(self) -> Api:
        service = Service(
            name="arxiv",
            title="arXiv",
            url="https://export.arxiv.org",
            pacer=Pacer(1, INTERVAL),
            throttling=(406, 429, 503),
            parse_error=_parse_error,
        )
        return Api(self.services, service)


def _parse(text: str) -> tuple[list[Hit], int]:
    feed = parse_xml(text, "feed")
    if "/api/errors" in feed.findtext("{*}entry/{*}id", ""):
        raise ServiceError(f"arXiv refused the request ({_parse_error(text)[0][:300]}).")
    hits = [_hit(entry) for entry in feed.iterfind("{*}entry")]
    return hits, int(feed.findtext("{*}totalResults") or 0)


def _hit(entry: Xml) -> Hit:
    def field(name: str) -> str:
        return one_line(entry.findtext(f"{{*}}{name}", ""))

    if not (name := _ID.search(field("id"))):
        return Hit(url="")
    return Hit(
        url=f"https://arxiv.org/abs/{name[1]}",
        doi=field("doi").partition(" ")[0] or f"10.48550/arxiv.{name[2]}",
        title=field("title"),
        authors=tuple(one.text or "" for one in entry.iterfind("{*}author/{*}name")),
        venue="arXiv",
        published=PartialDate.parse(field("published")),
        preprint=True,
        abstract=field("summary"),
        full_text=f"/pdf/{name[1]}",
    )


def _parse_error(body: str) -> tuple[str, None]:
    with suppress(ValueError):
        return one_line(parse_xml(body, "feed").findtext("{*}entry/{*}summary", "")), None
    return "", None

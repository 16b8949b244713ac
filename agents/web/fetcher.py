"""Reads web pages politely: by each site's robots.txt, and slowly."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace

import httpx
from protego import Protego

from ..documents.page import Page
from ..middleware.log import logger
from ..middleware.services import Services
from ..text.urls import canonical_url
from .download import MAX_BYTES, PRODUCT, Download, Downloader
from .errors import FetchError, Forbidden, Gone, PrivateAddress
from .hits import read_page
from .pacing import Pacer

HOST_INTERVAL = 1.0
MAX_REDIRECTS = 5
_LONGEST_DELAY = 30.0
_ROBOTS_BYTES = 500 * 1024
_REDIRECTS = (301, 302, 303, 307, 308)


class Fetcher:
    """The fetcher of one run. Only the addresses in `given` may be private."""

    def __init__(self, services: Services, given: Collection[str] = ()) -> None:
        self._settings, self._given = services.settings, given
        self._downloader = Downloader(services.settings)
        self._slots = asyncio.Semaphore(services.settings.concurrency)
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._pacers: dict[bytes, Pacer] = defaultdict(lambda: Pacer(1, HOST_INTERVAL))
        self._throttled: set[bytes] = set()
        self._robots: dict[str, Protego | FetchError] = {}
        self._pages: dict[str, Page | FetchError] = {}
        services.on_close(self._downloader.aclose)

    async def read(self, url: str, admits: Callable[[str], bool] = lambda _: True) -> Page:
        """Return the page under the address at which it was found, or raise FetchError.

        A page is requested once in a run. No redirect is followed that `admits` rejects.
        """
        async with self._locks[f"page {url}"]:
            if url not in self._pages:
                try:
                    self._pages[url] = await self._read(url, admits)
                except FetchError as error:
                    logger.info("Searcher: %s was not read: %s", url, error)
                    self._pages[url] = error
        if isinstance(page := self._pages[url], FetchError):
            raise page
        return page

    async def _read(self, start: str, admits: Callable[[str], bool]) -> Page:
        url, allowed = _parsed(start), self._settings.allow_private_addresses
        for hop in range(MAX_REDIRECTS + 1):
            address = canonical_url(str(url)) or start
            if hop and not admits(address):
                raise Forbidden(f"it redirects to {url.host}, which is outside the limits")
            try:
                reply = await self._visit(url, allowed or address in self._given)
            except PrivateAddress as error:
                way = f"it redirects to {address}, and " if hop else ""
                raise PrivateAddress(f"{way}{error}") from None
            if not (onward := _redirect(url, reply)):
                return replace(await _page(reply, address), url=address)
            url = onward
        raise FetchError(f"it redirects more than {MAX_REDIRECTS} times")

    async def _visit(self, url: httpx.URL, private: bool) -> Download:
        rules = await self._rules(url, private)
        if not rules.can_fetch(str(url), PRODUCT):
            raise Forbidden("the site's robots.txt forbids it")
        pacer, delay = self._pacers[url.netloc], rules.crawl_delay(PRODUCT) or 0
        pacer.seconds = max(HOST_INTERVAL, delay if delay <= _LONGEST_DELAY else 0)
        async with pacer.turn():
            if url.netloc in self._throttled:
                raise FetchError("the site asks for fewer requests")
            async with self._slots:
                reply = await self._downloader.get(url, MAX_BYTES, private=private)
            if reply.status == 429 or delay > _LONGEST_DELAY:
                self._throttled.add(url.netloc)
        return reply

    async def _rules(self, url: httpx.URL, private: bool) -> Protego:
        place = url.join("/robots.txt")
        key = f"robots {place} {private}"
        async with self._locks[key]:
            if key not in self._robots:
                try:
                    self._robots[key] = Protego.parse(await self._robots_text(place, private))
                except FetchError as error:
                    self._robots[key] = error
        if isinstance(rules := self._robots[key], FetchError):
            raise rules
        return rules

    async def _robots_text(self, url: httpx.URL, private: bool) -> str:
        """By RFC 9309, a missing file allows everything, and an unreachable one nothing."""
        for hop in range(MAX_REDIRECTS + 1):
            try:
                async with self._slots:
                    reply = await self._downloader.get(url, _ROBOTS_BYTES, private=private)
            except PrivateAddress:
                if not hop:
                    raise
                break
            if reply.status >= 500 or reply.status == 429:
                raise FetchError(f"the site's robots.txt answered HTTP {reply.status}")
            if not (onward := _redirect(url, reply)):
                return reply.body.decode("utf-8-sig", "replace")
            url, private = onward, self._settings.allow_private_addresses
        return ""


def _parsed(address: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(address) if base else httpx.URL(address)
        if url.scheme in ("http", "https") and url.host and canonical_url(str(url)):
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise Forbidden("it leads to something that is not a web address")


def _redirect(url: httpx.URL, reply: Download) -> httpx.URL | None:
    moved = reply.status in _REDIRECTS and "location" in reply.headers
    return _parsed(reply.headers["location"], url) if moved else None


async def _page(reply: Download, url: str) -> Page:
    if reply.status != 200:
        kind = Gone if reply.status in (404, 410) else FetchError
        raise kind(f"the site answered HTTP {reply.status}")
    if not reply.whole:
        raise FetchError(f"it is larger than {MAX_BYTES // 2**20} MB")
    return await asyncio.to_thread(
        read_page, reply.body, reply.headers.get("content-type", ""), url
    )

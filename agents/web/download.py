"""One GET request, with limits on its address, size and time."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass
from importlib.metadata import version
from urllib.parse import quote
from urllib.request import getproxies, proxy_bypass

import httpx

from ...store.network import CONNECT_TIMEOUT, is_local
from ..middleware.secrets import excerpt
from ..settings import Settings
from .addresses import public_addresses
from .errors import FetchError

PRODUCT = "GraphResearcher"
MAX_BYTES = 30 * 2**20
TIMEOUT = httpx.Timeout(None, connect=CONNECT_TIMEOUT)
_MOST_ADDRESSES = 3


@dataclass(frozen=True)
class Download:
    """A response. Only a successful one has a body, and `whole` is false if that was cut."""

    status: int
    headers: Mapping[str, str]
    body: bytes = b""
    whole: bool = True


def common_headers(settings: Settings) -> dict[str, str]:
    """Return the headers of every request: who is asking, and the compression that is read."""
    contact = f"; {quote(settings.contact, safe='@:/+ ')}" if settings.contact else ""
    agent = f"{PRODUCT}/{version('graphresearcher')} (automated research tool{contact})"
    return {"User-Agent": agent, "Accept-Encoding": "gzip"}


async def read_body(response: httpx.Response, limit: int) -> tuple[bytes, bool]:
    """Return up to `limit` bytes after decompression, and whether that is all."""
    # One layer of gzip grows a chunk a thousandfold at most. Others have no such bound.
    coding = response.headers.get("content-encoding", "").lower()
    if coding not in ("", "identity", "gzip", "deflate"):
        raise httpx.DecodingError("a compression that was not asked for")
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > limit:
            return bytes(body[:limit]), False
    return bytes(body), True


class Downloader:
    """Sends no cookies or credentials, and follows no redirect."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._headers = common_headers(settings) | {"Accept": "text/html, */*;q=0.8"}
        self._transports: dict[str | None, httpx.AsyncHTTPTransport] = {}

    async def get(self, url: httpx.URL, limit: int, *, private: bool) -> Download:
        """Return the response, or raise FetchError. With `private`, any address is allowed."""
        seconds = self._settings.search_timeout
        try:
            async with asyncio.timeout(seconds):
                name = url.raw_host.decode()
                checked = [name] if private else await public_addresses(name)
                # Connecting to the checked address leaves no second look-up to answer otherwise.
                # A proxy takes only the name.
                *others, last = [name] if _proxy(url) else checked[:_MOST_ADDRESSES]
                for host in others:
                    with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                        return await self._get(url, host, limit)
                return await self._get(url, last, limit)
        except (TimeoutError, httpx.TimeoutException):
            raise FetchError(f"the site did not answer within {seconds:g} s") from None
        except httpx.HTTPError as error:
            said = excerpt(str(error), self._settings) or type(error).__name__
            raise FetchError(f"the connection failed ({said})") from None

    async def aclose(self) -> None:
        """Close the connections."""
        for transport in self._transports.values():
            await transport.aclose()

    async def _get(self, url: httpx.URL, host: str, limit: int) -> Download:
        request = httpx.Request(
            "GET",
            url.copy_with(host=host),
            headers=self._headers | {"Host": url.netloc.decode()},
            extensions={"sni_hostname": url.raw_host.decode(), "timeout": TIMEOUT.as_dict()},
        )
        async with aclosing(await self._transport(url).handle_async_request(request)) as response:
            if response.status_code != 200:
                return Download(response.status_code, response.headers)
            return Download(200, response.headers, *await read_body(response, limit))

    def _transport(self, url: httpx.URL) -> httpx.AsyncHTTPTransport:
        proxy = _proxy(url)
        if proxy not in self._transports:
            # Sites can share an IP address, and a kept connection has one site's certificate.
            limits = httpx.Limits(max_keepalive_connections=0)
            try:
                self._transports[proxy] = httpx.AsyncHTTPTransport(proxy=proxy, limits=limits)
            except (ImportError, ValueError, OSError, httpx.InvalidURL):
                raise FetchError("HTTPS_PROXY, ALL_PROXY or SSL_CERT_FILE is not usable") from None
        return self._transports[proxy]


def _proxy(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or is_local(str(url)) or proxy_bypass(url.host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"

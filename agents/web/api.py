"""The client for every service with an HTTP API: rate, retries, cache and error messages."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import httpx

from ...store.network import http_client, is_local
from ..events import Event
from ..middleware.retries import Retrier, RetryableError, retry_after
from ..middleware.secrets import excerpt, scrub
from ..middleware.services import Services
from ..settings import bare_url
from .download import MAX_BYTES, TIMEOUT, common_headers, read_body
from .errors import NotFound, ServiceError
from .pacing import Pacer

T = TypeVar("T")
Params = Mapping[str, object]


def _plain_error(body: str) -> tuple[str, float | None]:
    """Return the message in an error's body, and no wait."""
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(body)["message"]), None
    return "" if body.lstrip().startswith("<") else body, None


@dataclass(frozen=True, kw_only=True)
class Service:
    """What is particular to one service.

    Attributes:
        name: As in its settings, such as `NAME_base_url`.
        throttling: The statuses by which it says that there are too many requests.
        advice: For a status after which it is of no more use, what the user can do.
        parse_error: Reads an error's body for its message, and the seconds to wait.
        credentials: Parameters of every request that are no part of the cache's key.
    """

    name: str
    title: str
    url: str
    pacer: Pacer | None = None
    throttling: tuple[int, ...] = (429,)
    advice: Mapping[int, str] = field(default_factory=dict[int, str])
    parse_error: Callable[[str], tuple[str, float | None]] = _plain_error
    headers: Mapping[str, str] = field(default_factory=dict[str, str])
    credentials: Params = field(default_factory=dict[str, object])


class Api:
    """The connection to one service. Its methods raise ServiceError."""

    def __init__(self, services: Services, service: Service) -> None:
        self._services, self._settings, self._service = services, services.settings, service
        self._setting = f"{service.name}_base_url"
        self._url: str = getattr(self._settings, self._setting) or service.url
        self._shown = bare_url(self._url)
        self._retrier = Retrier(service.title, self._settings, services.listener)
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._renewed: set[str] = set()
        # The fatal error of searches (True) and of look-ups: either can go on without the other.
        self._fatal: dict[bool, str] = {}

    async def call(
        self,
        path: str,
        parse: Callable[[str], T],
        params: Params | None = None,
        *,
        body: Params | None = None,
        search: bool = False,
    ) -> T:
        """Return the parsed reply to a GET, or to a POST of `body`.

        `parse` raises ValueError for a malformed reply. What it accepts is cached, and a `search`
        that was not in the cache is counted.
        """
        services = self._services
        key = json.dumps([self._shown, path, params, body], sort_keys=True)

        def keep(data: bytes) -> T:
            text = scrub(data.decode(errors="replace"), self._settings)
            parsed = parse(text)
            services.cache.put(key, text)
            return parsed

        async with self._locks[key]:
            usable = not services.fresh or key in self._renewed
            if usable and (text := services.cache.get(key)) is not None:
                return parse(text)
            parsed = await self._request(path, keep, params, body, search)
            self._renewed.add(key)
        if search:
            services.ledger.count_search()
        return parsed

    async def download(self, path: str) -> bytes:
        """Return a file, which is not cached."""
        return await self._request(path, bytes, None, None, False)

    @cached_property
    def _http(self) -> httpx.AsyncClient:
        if self._settings.origin(self._setting) == ".env" and not is_local(self._url):
            message = f"Searches go to {self._shown}, as the .env file in this folder says"
            self._services.listener(Event("Searcher", message, warning=True, passing=True))
        headers = {**common_headers(self._settings), **self._service.headers}
        client = http_client(
            httpx.AsyncClient, self._url, base_url=self._url, headers=headers, timeout=TIMEOUT
        )
        self._services.on_close(client.aclose)
        return client

    async def _request(
        self,
        path: str,
        read: Callable[[bytes], T],
        params: Params | None,
        body: Params | None,
        search: bool,
    ) -> T:
        given = {**(params or {}), **self._service.credentials}
        query = {name: str(value) for name, value in given.items() if value is not None}

        async def attempt() -> T:
            pacer = self._service.pacer
            async with pacer.turn() if pacer else nullcontext():
                if search in self._fatal:
                    raise ServiceError(self._fatal[search], fatal=True)
                response, data = await self._send(path, query, body)
            if response.status_code != 200:
                raise self._error_for_status(
                    response, data.decode(errors="replace"), search or bool(body)
                )
            try:
                return read(data)
            except ValueError:
                raise RetryableError("sent a malformed reply") from None

        try:
            return await self._retrier.run("Searcher", attempt)
        except RetryableError as last:
            error = self._error_after_retries(last)
        except ServiceError as refusal:
            error = refusal
        if error.fatal:
            self._fatal[search] = str(error)
        raise error

    async def _send(
        self, path: str, query: dict[str, str], body: Params | None
    ) -> tuple[httpx.Response, bytes]:
        seconds, method = self._settings.search_timeout, "POST" if body else "GET"
        try:
            async with (
                asyncio.timeout(seconds),
                self._http.stream(method, path, params=query or None, json=body) as response,
            ):
                data, whole = await read_body(response, MAX_BYTES)
        except TimeoutError:
            raise RetryableError(f"did not answer in {seconds:g} s", "timeout") from None
        except httpx.HTTPError as error:
            said = excerpt(str(error), self._settings) or type(error).__name__
            if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
                raise RetryableError(f"cannot be reached ({said})", "unreachable") from None
            raise RetryableError(f"dropped the connection ({said})") from None
        if not whole:
            raise ServiceError(f"{self._service.title} sent more than {MAX_BYTES // 2**20} MB.")
        stated = response.headers.get("x-rate-limit-limit", "")
        if (pacer := self._service.pacer) and stated.isdecimal():
            pacer.calls = max(1, min(pacer.calls, int(stated)))
        return response, data

    def _error_for_status(self, response: httpx.Response, body: str, endpoint: bool) -> Exception:
        """Return what a status means. An `endpoint` must exist, where a record need not."""
        service, status = self._service, response.status_code
        message, wait = service.parse_error(body)
        said = f"HTTP {status}: {excerpt(message, self._settings)}".rstrip(": ")
        if status in service.throttling or wait is not None:
            wait = retry_after(response.headers) if wait is None else wait
            return RetryableError(f"answered {said}", "rate_limit", wait)
        if status == 408 or status >= 500:
            return RetryableError(f"answered {said}", wait=retry_after(response.headers))
        if status in service.advice:
            advice = service.advice[status]
            return ServiceError(f"{service.title} answered {said}. {advice}.", fatal=True)
        if status == 404 and not endpoint:
            return NotFound(f"{service.title} has no such record.")
        if not endpoint or status in (400, 413, 414, 422):
            return ServiceError(f"{service.title} refused the request ({said}).")
        setting = self._settings.label(self._setting)
        message = f"{self._shown} does not answer as {service.title} ({said}). Check {setting}."
        return ServiceError(message, fatal=True)

    def _error_after_retries(self, error: RetryableError) -> ServiceError:
        failure = f"{self._service.title} at {self._shown} {error}."
        if error.kind == "unreachable":
            setting = self._settings.label(self._setting)
            return ServiceError(f"{failure} Check the network and {setting}.", fatal=True)
        if error.kind == "rate_limit":
            advice = self._service.advice.get(429, "Try again later")
            # A service that throttles at random may well answer the next request.
            return ServiceError(f"{failure} {advice}.", fatal=self._service.throttling == (429,))
        return ServiceError(f"{failure} Try again later.")

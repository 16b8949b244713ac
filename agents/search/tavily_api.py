"""Requests to Tavily, with their retries and what their failures mean."""

import asyncio
from contextlib import suppress
from functools import partial

import httpx
from tavily import AsyncTavilyClient, errors  # pyright: ignore[reportMissingTypeStubs]

from ...store.network import CONNECT_TIMEOUT, http_client
from ..events import Listener
from ..middleware.retries import Retrier, RetryableError, retry_after
from ..middleware.secrets import excerpt, scrub
from ..settings import TAVILY_URL, Settings, bare_url
from .base import SearchError
from .results import Results

RESULTS = 8
_OR_FILES = "or research local files with --docs PATH"


class TavilyApi:
    """The connection to Tavily. Its methods raise SearchError."""

    def __init__(self, settings: Settings, listener: Listener) -> None:
        self._settings = settings
        self._retrier = Retrier("Tavily", settings, listener)
        self._stopped: dict[str, str] = {}
        url = settings.tavily_base_url or TAVILY_URL
        self._url = bare_url(url)
        # The library's errors lose the status and Retry-After, so a hook reads them first. Given
        # a client, it leaves the keyless header to us.
        self._http = http_client(
            httpx.AsyncClient,
            url,
            base_url=url,
            headers={} if settings.tavily_api_key else {"X-Tavily-Access-Mode": "keyless"},
            event_hooks={"request": [_limit_connecting], "response": [self._check]},
        )
        # An empty key, unlike None, keeps the library from reading the environment.
        self._client = AsyncTavilyClient(settings.tavily_api_key or "", client=self._http)

    async def search(self, words: str) -> Results:
        """Search, and ask for each page's whole text."""
        return await self._call(
            "search",
            query=words,
            search_depth="basic",
            max_results=RESULTS,
            include_raw_content="markdown",
            include_published_date=True,
            include_usage=True,
        )

    async def extract(self, urls: list[str]) -> Results:
        """Read up to 20 pages."""
        return await self._call("extract", urls=urls, format="markdown")

    async def aclose(self) -> None:
        """Close the connections."""
        await self._http.aclose()

    async def _call(self, method: str, **arguments: object) -> Results:
        try:
            return await self._retrier.run("Searcher", partial(self._attempt, method, arguments))
        except RetryableError as retryable:
            error = self._explain(retryable)
        except SearchError as refusal:
            error = refusal
        if error.fatal:
            # By method, because searching can go on with snippets when extracting cannot.
            self._stopped[method] = str(error)
        raise error

    def _explain(self, retryable: RetryableError) -> SearchError:
        failure = f"Tavily at {self._url} {retryable}."
        if retryable.kind == "unreachable":
            address = self._settings.label("tavily_base_url")
            return _fatal(f"{failure} Check the network and {address}")
        if retryable.kind == "rate_limit":
            advice = "Try again later" if self._settings.tavily_api_key else self._key_advice()
            return _fatal(f"{failure} {advice}")
        return SearchError(f"{failure} Try again later, {_OR_FILES}.")

    async def _attempt(self, method: str, arguments: dict[str, object]) -> Results:
        if method in self._stopped:
            raise SearchError(self._stopped[method], fatal=True)
        seconds = self._settings.search_timeout
        try:
            async with asyncio.timeout(seconds):
                body = await getattr(self._client, method)(**arguments, timeout=seconds)
            text = Results.model_validate(body).model_dump_json()
            return Results.model_validate_json(scrub(text, self._settings))
        except (TimeoutError, errors.TimeoutError) as error:
            if isinstance(error.__context__, httpx.ConnectTimeout):
                raise RetryableError("cannot be reached (no connection)", "unreachable") from None
            raise RetryableError(f"did not answer in {seconds:g} s", "timeout") from None
        except httpx.HTTPError as error:
            said = excerpt(str(error), self._settings) or type(error).__name__
            if isinstance(error, httpx.ConnectError | httpx.ProxyError):
                raise RetryableError(f"cannot be reached ({said})", "unreachable") from None
            raise RetryableError(f"dropped the connection ({said})") from None
        except (ValueError, AttributeError):
            raise RetryableError("sent something that is not a list of results") from None

    async def _check(self, response: httpx.Response) -> None:
        status = response.status_code
        if status == 200:
            return
        await response.aread()
        message, wait = _complaint(response)
        said = f"HTTP {status}: {excerpt(message, self._settings)}".rstrip(": ")
        if status == 429 or wait is not None:
            raise RetryableError(
                f"answered {said}", "fault" if status >= 500 else "rate_limit", wait
            )
        if status == 408 or status >= 500:
            raise RetryableError(f"answered {said}")
        if status in (400, 413, 422):
            raise SearchError(f"Tavily refused the request ({said}).")
        if status in (402, 432, 433):
            raise _fatal(f"Tavily's quota is spent ({said}). {self._key_advice()}")
        if status in (401, 403):
            raise _fatal(f"Tavily refused access ({said}). {self._key_advice()}")
        address = self._settings.label("tavily_base_url")
        raise _fatal(f"{self._url} is not Tavily's API ({said}). Check {address}")

    def _key_advice(self) -> str:
        verb = "Check" if self._settings.tavily_api_key else "Set"
        return f"{verb} {self._settings.label('tavily_api_key')}"


def _fatal(message: str) -> SearchError:
    return SearchError(f"{message}, {_OR_FILES}.", fatal=True)


async def _limit_connecting(request: httpx.Request) -> None:
    # The library knows one timeout only, and a dead network should not take that long to show.
    request.extensions["timeout"] = httpx.Timeout(None, connect=CONNECT_TIMEOUT).as_dict()


def _complaint(response: httpx.Response) -> tuple[str, float | None]:
    """Return an error's message, and the seconds to wait that it or its headers name."""
    message, wait = response.text, retry_after(response.headers)
    with suppress(ValueError, LookupError, TypeError):
        message = str(response.json()["detail"]["error"])
    with suppress(ValueError, LookupError, TypeError):
        keyless = response.json()["error"]
        message = str(keyless["message"])
        wait = float(keyless["retry_after_seconds"])
    return message, wait

"""Tavily's official client, with the cache, retries and error messages that all services have."""

import json
from collections.abc import Callable
from contextlib import suppress

import httpx
from tavily import AsyncTavilyClient  # pyright: ignore[reportMissingTypeStubs]

from ..middleware.services import Services
from ..settings import TAVILY_URL
from .api import Api, Service


def connect(services: Services, validate: Callable[[str], object]) -> AsyncTavilyClient:
    """Return a client that raises ServiceError. `validate` raises ValueError for a bad reply."""
    key, setting = services.settings.tavily_api_key, services.settings.label("tavily_api_key")
    transport = _Transport(validate)
    http = httpx.AsyncClient(transport=transport)
    # Given an httpx client, the library adds its headers to it, except the keyless one.
    http.headers = {} if key else {"X-Tavily-Access-Mode": "keyless"}
    client = AsyncTavilyClient(key or "", client=http)  # None would read the environment.
    advice = f"{'Check' if key else 'Set'} {setting}"
    service = Service(
        name="tavily",
        title="Tavily",
        url=TAVILY_URL,
        headers=http.headers,
        parse_error=_parse_error,
        advice={
            **dict.fromkeys((401, 403), advice),
            **dict.fromkeys((402, 432, 433), f"Its quota is spent. {advice}"),
            429: "Try again later" if key else advice,
        },
    )
    transport.api = Api(services, service)
    return client


class _Transport(httpx.AsyncBaseTransport):
    """Sends through an Api, since the library never retries and its errors lose Retry-After."""

    api: Api

    def __init__(self, validate: Callable[[str], object]) -> None:
        self._validate = validate

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        path, body = request.url.path, json.loads(request.content)
        text = await self.api.call(path, self._valid, body=body, search=path == "/search")
        return httpx.Response(200, text=text)

    def _valid(self, text: str) -> str:
        self._validate(text)
        return text


def _parse_error(body: str) -> tuple[str, float | None]:
    message, wait = body, None
    with suppress(ValueError, LookupError, TypeError):
        message = str(json.loads(body)["detail"]["error"])
    with suppress(ValueError, LookupError, TypeError):
        keyless = json.loads(body)["error"]
        message = str(keyless["message"])
        wait = float(keyless["retry_after_seconds"])
    return message, wait

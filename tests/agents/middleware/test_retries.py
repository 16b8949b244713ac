import asyncio

import httpx
import pytest

from graphresearcher.agents.middleware.retries import Retrier, RetryableError, retry_after
from graphresearcher.agents.settings import Settings
from graphresearcher.ontology.errors import UsageError
from graphresearcher.store.network import http_client


@pytest.mark.parametrize(
    ("value", "seconds"), [("7", 7), ("Thu, 02 May 2024 10:00:00 GMT", 0), ("soon", None)]
)
def test_retry_after_is_seconds_or_a_date(value, seconds):
    assert retry_after({"retry-after": value}) == seconds


async def test_a_rate_limited_call_keeps_trying_while_others_get_through():
    retrier = Retrier("The server", Settings(retries=1), lambda event: None)
    turns = iter(range(5))

    async def attempt():
        if next(turns, None) is None:
            return "done"
        await retrier.run("Verifier", lambda: asyncio.sleep(0))
        raise RetryableError("is busy", "rate_limit", 0)

    assert await retrier.run("Searcher", attempt) == "done"


def test_an_unusable_proxy_is_explained_without_its_password(monkeypatch):
    monkeypatch.setenv("https_proxy", "unknown://me:secret@proxy.example")
    with pytest.raises(UsageError, match="HTTPS_PROXY") as raised:
        http_client(httpx.AsyncClient, "https://models.example")
    assert "secret" not in str(raised.value)

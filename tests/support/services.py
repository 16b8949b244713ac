"""Services wired to loopback servers, for tests of the middleware and the web search."""

from contextlib import asynccontextmanager

from pydantic import BaseModel

from graphresearcher.agents.middleware.services import Services
from graphresearcher.agents.search.tavily import TavilySearch
from graphresearcher.agents.settings import SERVICES, Settings
from graphresearcher.agents.web.fetcher import Fetcher
from tests.support.servers import Reply, completion

KEY = "sk-test-5f2b9c0d7e1a4863"
WEB_KEY = "tvly-test-91c4e07b2d"


class Answer(BaseModel):
    text: str
    numbers: list[int] = []


GOOD = {"text": "yes", "numbers": [1, 2]}


def counted(**usage):
    """A good reply with exactly this usage."""
    return Reply(completion(GOOD).body | {"usage": usage})


@asynccontextmanager
async def running(cache, *, server=None, web=None, fresh=False, **settings):
    """Yield Services whose `events` list holds what the user was told."""
    if server:
        settings = {"openai_base_url": server.url, "openai_api_key": KEY} | settings
    if web:
        settings = {"tavily_base_url": web.url, "tavily_api_key": WEB_KEY} | settings
    nowhere = {f"{name}_base_url": "http://127.0.0.1:9" for name in SERVICES if name != "openai"}
    settings = nowhere | settings
    events = []
    services = Services(Settings(**settings), cache, events.append, fresh=fresh)
    services.events = events
    services.web = TavilySearch(services, Fetcher(services))
    try:
        yield services
    finally:
        await services.aclose()


async def ask(services, user="Is it?", agent="Searcher", *, max_output=100, **options):
    return await services.model.ask(
        agent, "Be exact.", user, Answer, max_output=max_output, **options
    )

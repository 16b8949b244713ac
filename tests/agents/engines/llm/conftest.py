from contextlib import AsyncExitStack
from dataclasses import dataclass

import pytest

from graphresearcher.agents.engines.llm.engine import LlmEngine
from graphresearcher.agents.meaning.plain import PlainMeaning
from graphresearcher.agents.middleware.services import Services
from graphresearcher.agents.settings import Settings
from tests.support.model import Scripted
from tests.support.servers import OpenAIServer


@dataclass
class Rig:
    engine: LlmEngine
    model: Scripted
    server: OpenAIServer
    services: Services
    events: list

    @property
    def warnings(self):
        return [event.message for event in self.events if event.warning]


@pytest.fixture
async def rig(tmp_path_factory):
    """Make engines that reach the stand-in through the real client. A hook may be a fixed reply."""
    async with AsyncExitStack() as stack:

        def make(*, language=None, settings=None, **hooks):
            model = Scripted(
                **{
                    step: hook if callable(hook) else lambda asked, reply, fixed=hook: fixed
                    for step, hook in hooks.items()
                }
            )
            server = stack.enter_context(OpenAIServer(model))
            events = []
            chosen = Settings(openai_base_url=server.url, **(settings or {}))
            services = Services(chosen, tmp_path_factory.mktemp("cache"), events.append)
            stack.push_async_callback(services.aclose)
            engine = LlmEngine(services.model, PlainMeaning(), events.append, language)
            return Rig(engine, model, server, services, events)

        yield make

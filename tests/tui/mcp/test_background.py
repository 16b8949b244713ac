import asyncio
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.store import Workspace
from graphresearcher.tui.mcp import background
from tests.support.assistant import ask, connect, refusal
from tests.support.commands import assert_sound
from tests.support.research import QUESTION
from tests.support.servers import error


@pytest.fixture
def slow(serve_model, gate):
    """A model that holds its replies to the Searcher until the gate is opened."""
    serve_model(extract=gate)
    return gate


async def ended(client, **arguments):
    while (state := await ask(client, "research_progress", **arguments))["status"] == "running":
        pass
    return state


async def test_a_slow_research_is_started_watched_interrupted_and_resumed(docs, slow):
    async with connect(docs) as client:
        started = await ask(client, "start_research", question=QUESTION, name="varn")
        assert (started["status"], started["result"]) == ("running", None)
        assert await asyncio.to_thread(slow.reached.wait, 60)
        state = await ask(client, "research_progress", id="varn", wait=0.1)
        assert state["status"] == "running" and "Orchestrator: " in "".join(state["steps"])
        assert (await ask(client, "resume_research"))["status"] == "running"
        assert (await ask(client, "interrupt_research"))["status"] == "interrupted"
        slow.open()
        assert (await ask(client, "resume_research", id="varn"))["id"] == started["id"]
        done = await ended(client)
        assert done["status"] == "done" and done["result"]["answered"]
        assert done["result"]["report"] == await ask(client, "read_report")
    assert_sound("varn")


async def test_a_check_ends_with_its_verdicts(docs):
    async with connect(docs) as client:
        await ask(client, "start_check", draft="The Varn bridge opened on 17 September 2023.")
        claims = (await ended(client))["result"]["claims"]
    assert [claim["verdict"] for claim in claims] == ["supported"]


async def test_a_failure_is_reported_and_can_be_resumed(docs, serve_model):
    refusals = [error(401, "Wrong key")]
    serve_model(plan=lambda asked, reply: refusals.pop() if refusals else reply)
    async with connect(docs) as client:
        await ask(client, "start_research", question=QUESTION)
        failed = await ended(client)
        assert failed["status"] == "failed" and "OPENAI_API_KEY" in failed["error"]
        await ask(client, "resume_research")
        done = await ended(client)
        assert (done["status"], done["error"]) == ("done", None)


async def test_quitting_the_assistant_leaves_the_research_resumable(docs, slow):
    arguments = ["-m", "graphresearcher.tui", "mcp", "--docs", str(docs)]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    async with Client(server) as client:
        research = (await ask(client, "start_research", question=QUESTION))["id"]
        assert await asyncio.to_thread(slow.reached.wait, 60)
    assert Workspace().find(research).status == "interrupted"
    assert not Workspace().folder(research).held()


async def test_too_many_researches_are_refused(docs, slow, monkeypatch):
    monkeypatch.setattr(background, "MOST_RUNNING", 1)
    async with connect(docs) as client:
        await ask(client, "start_research", question=QUESTION)
        assert "are running" in await refusal(client, "start_research", question="And who paid?")
        assert "45" in await refusal(client, "research_progress", wait=600)
    assert [one.status for one in Workspace().list_researches()] == ["interrupted"]


async def test_a_research_that_searches_elsewhere_is_not_resumed(docs):
    Session.start(load_settings(), QUESTION, docs=[docs], name="wider").close()
    Session.start(load_settings(), QUESTION, name="web").close()
    async with connect(docs / "audit.md") as client:
        for name in ("wider", "web"):
            assert "may not" in await refusal(client, "resume_research", id=name)
    found = Workspace().list_researches()
    assert [(one.sources, Workspace().folder(one.id).held()) for one in found] == [(0, False)] * 2

import asyncio
import threading

import pytest

from graphresearcher.agents import acheck, aresearch, check, research
from graphresearcher.store import GraphResearcherError, Result, Workspace
from tests.support.research import QUESTION
from tests.support.servers import HANG

CLAIM = "The Varn bridge opened on 17 September 2023."


async def test_both_twins_work_inside_a_running_loop(model, docs):
    events = []
    plain = research(QUESTION, docs=[docs], name="plain", on_event=events.append)
    twin = await aresearch(QUESTION, docs=[docs])
    assert isinstance(plain, Result) and plain.answered
    assert plain.engine == ("llm" if model else "offline")
    assert [one.quote for one in plain.evidence] == [one.quote for one in twin.evidence]
    assert {one.agent for one in events} == {"Orchestrator", "Searcher", "Verifier", "Reporter"}
    with Workspace().open("plain") as graph:
        quotes = graph.to_rdflib().query("SELECT ?quote { ?selector oa:exact ?quote }")
        assert CLAIM in {str(row.quote) for row in quotes}


async def test_a_draft_is_checked(model, docs):
    for result in (check(CLAIM, docs=[docs]), await acheck(CLAIM, docs=[docs])):
        assert [claim.verdict for claim in result.claims] == ["supported"]


async def test_cancelling_leaves_a_research_to_resume(docs, serve_model):
    asked = threading.Event()
    serve_model(plan=lambda *_: asked.set() or HANG)
    work = asyncio.create_task(aresearch(QUESTION, docs=[docs]))
    assert await asyncio.to_thread(asked.wait, 60)
    work.cancel()
    await asyncio.wait([work])
    assert [one.status for one in Workspace().list_researches()] == ["interrupted"]


def test_a_misspelt_setting_is_refused(docs):
    with pytest.raises(GraphResearcherError, match="Did you mean depth"):
        research(QUESTION, docs=[docs], dept="quick")
    assert Workspace().list_researches() == []

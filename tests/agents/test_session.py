"""Steering a run while it works."""

import asyncio

import pytest

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.ontology.errors import UsageError
from graphresearcher.ontology.records import SearchRun
from graphresearcher.store.views.result import read_result
from tests.support.research import CORPUS, QUESTION, url_of
from tests.support.servers import HANG, TavilyServer
from tests.support.servers import result as hit

PAGES = [hit(url_of(name), document[3]) for name, document in CORPUS.items()]


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.fixture
def web(monkeypatch):
    """A search that never answers the whole question, but does answer its parts."""
    with TavilyServer(lambda query: HANG if query == QUESTION else PAGES) as server:
        monkeypatch.setenv("TAVILY_BASE_URL", server.url)
        yield server


async def test_a_reviewed_plan_is_searched_as_the_user_left_it(docs):
    with Session.start(load_settings(), QUESTION, docs=[docs], review_plan=True) as session:
        work = asyncio.create_task(session.run())
        await until(lambda: session.control.reviewing)
        assert not session.graph.ids(SearchRun)
        _, first, second, *_ = session.graph.queries()
        session.query_editor.skip(first.id)
        session.query_editor.reword(second.id, "Who designed the pylons?")
        session.query_editor.add_query("How long did the audit take?")
        session.control.proceed()
        await work
        searched = {one.text for one in session.graph.queries() if one.searched_by}
    assert {"Who designed the pylons?", "How long did the audit take?"} <= searched
    assert not {first.text, second.text} & searched


async def test_a_pause_holds_the_searches_until_it_ends(docs):
    with Session.start(load_settings(), QUESTION, docs=[docs]) as session:
        session.control.pause()
        work = asyncio.create_task(session.run())
        await until(lambda: session.graph.requests()[0].planned)
        await asyncio.wait([work], timeout=0.3)
        assert session.running and not session.graph.ids(SearchRun)
        with pytest.raises(UsageError, match="already at work"):
            await session.run()
        session.control.proceed()
        await work
        assert read_result(session.graph).answered


async def test_a_slow_search_holds_up_no_other_and_stop_writes_the_report_now(web):
    with Session.start(load_settings(), QUESTION) as session:
        work = asyncio.create_task(session.run())
        await until(lambda: len(session.graph.ids(SearchRun)) >= 2)
        session.control.stop()
        await work
        result = read_result(session.graph)
    assert (result.status, result.stop_reason, result.answered) == ("done", "user", True)
    assert result.queries[0].status == "skipped"


async def test_an_interrupted_run_goes_on_where_it_was(web):
    with Session.start(load_settings(), QUESTION) as session:
        work = asyncio.create_task(session.run())
        await until(lambda: len(session.graph.ids(SearchRun)) >= 2 and QUESTION in web.queries)
        session.interrupt()
        await asyncio.wait([work])
        assert read_result(session.graph).status == "interrupted"
        with pytest.raises(UsageError, match="resume"):
            session.ask("Who designed the pylons?")
    web.search = PAGES
    with Session.open(load_settings()) as session:
        await session.run()
        assert read_result(session.graph).status == "done"
    assert [query for query in set(web.queries) if web.queries.count(query) > 1] == [QUESTION]


async def test_a_stopped_refresh_says_what_it_left_out(web):
    hanging, web.search = web.search, PAGES
    with Session.start(load_settings(), QUESTION) as session:
        await session.run()
        web.search, searches = hanging, len(session.graph.ids(SearchRun))
        session.refresh()
        work = asyncio.create_task(session.run())
        await until(lambda: len(session.graph.ids(SearchRun)) == 2 * searches - 1)
        session.control.stop()
        await work
        result = read_result(session.graph)
    assert result.status == "done" and "The refresh left out 1 query." in result.notices

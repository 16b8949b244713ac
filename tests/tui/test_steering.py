"""A research while its agents work, with the real loop."""

import pytest

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.store import Workspace
from tests.support.commands import assert_sound
from tests.support.pilot import using
from tests.support.research import CORPUS, QUESTION, write_document
from tests.support.servers import TavilyServer, error, result, tavily_error


def start(docs, **options):
    return Session.start(load_settings(retries=0), QUESTION, docs=[docs], **options)


def queries(user):
    return {query.text: query for query in user.graph.queries()}


async def test_the_panes_fill_while_the_agents_work(docs, serve_model, gate):
    serve_model(judge=gate)
    async with using(start(docs)) as user:
        await user.until(gate.reached.is_set)
        await user.sees("The Varn bridge cost €412 million.", "#evidence")
        await user.sees("Comparing", "Activity")
        await user.sees("round 1/3")
        await user.sees("tokens", "ResearchHeader")
        assert "The Varn bridge" in user.pane("Passage")
        await user.press("j", "l", "j")
        tab = user.research.tabs["Research"]
        before = tab.queries.current.query.id, tab.evidence.current.statement.id
        gate.open()
        await user.sees("The report is ready")
        assert (tab.queries.current.query.id, tab.evidence.current.statement.id) == before
        assert "Conflicts (1)" in user.screen and tab.display


async def test_the_plan_waits_to_be_edited_and_accepted(docs, serve_model):
    server = serve_model()
    async with using(start(docs, review_plan=True)) as user:
        await user.sees("Review the plan")
        await user.sees("○ when did it open?", "#queries")
        await user.press("G", "e", "ctrl+u")
        await user.answer("On which day was the bridge opened?")
        await user.press("a")
        await user.answer("Who designed the pylons?")
        await user.press("a")
        await user.answer("How much goat cheese was exported?")
        await user.press("s")
        assert not server.model.of("extract")
        await user.press("c")
        assert "brings it back" not in user.status
        await user.rests()
        searched = {one for asked in server.model.of("extract") for one in asked.queries().values()}
        assert {"On which day was the bridge opened?", "Who designed the pylons?"} <= searched
        assert not {"when did it open?", "How much goat cheese was exported?"} & searched


async def test_a_pause_holds_the_next_step_back(docs, serve_model, gate):
    server = serve_model(plan=gate)
    async with using(start(docs)) as user:
        await user.until(gate.reached.is_set)
        await user.press("p")
        gate.open()
        await user.sees("○ when did it open?", "#queries")
        await user.press("a")
        await user.answer("Who designed the pylons?")
        assert "paused" in user.pane("ResearchHeader") and not server.model.of("extract")
        await user.press("p")
        await user.sees("€412 million", "#report")
        assert queries(user)["Who designed the pylons?"].round == 1


async def test_write_now_reports_what_has_been_found(docs, serve_model, gate):
    serve_model(assess=gate)
    async with using(start(docs)) as user:
        await user.until(gate.reached.is_set)
        await user.press("w")
        gate.open()
        await user.sees("€412 million", "#report")
        await user.sees("you stopped it")
        assert {query.round for query in user.graph.queries() if query.searched_by} == {1}


async def test_quitting_leaves_a_research_that_home_resumes(docs, serve_model, gate):
    serve_model(judge=gate)
    async with using(start(docs)) as user:
        await user.until(gate.reached.is_set)
        await user.press("q")
    assert Workspace().find().status == "interrupted"
    gate.open()
    async with using() as user:
        assert "interrupted" in user.screen
        await user.press("c")
        await user.sees("€412 million", "#report")
    assert Workspace().find().status == "done"
    assert_sound(shacl=False)


async def test_a_failed_model_is_explained_and_tried_again(docs, serve_model):
    serve_model().script(error(401, "Incorrect API key provided"))
    async with using(start(docs)) as user:
        await user.sees("c tries again", "StatusLine")
        assert "OPENAI_API_KEY" in user.status and "failed" in user.pane("ResearchHeader")
        await user.press("c")
        await user.sees("€412 million", "#report")


async def test_a_failed_search_is_explained_and_tried_again(monkeypatch):
    with TavilyServer(lambda query: tavily_error(500, "The index is down")) as web:
        monkeypatch.setenv("TAVILY_BASE_URL", web.url)
        async with using(Session.start(load_settings(retries=0), QUESTION)) as user:
            await user.sees("c tries again", "StatusLine")
            assert "Tavily" in user.status
            await user.press("i")
            assert "tavily failed" in user.screen and "stopped while searching" in user.screen
            web.search = [result("https://audit.example/story", CORPUS["audit.md"][3])]
            await user.press("escape", "c")
            await user.sees("€412 million", "#report")


@pytest.fixture
async def user(docs):
    """At the report of a research that has just ended."""
    async with using(start(docs)) as user:
        await user.sees("€412 million", "#report")
        yield user


async def test_deepen_and_research_further_search_after_the_end(user):
    await user.press("1", "a")
    await user.answer("Who designed the pylons?")
    await user.rests()
    before = {query.id for query in user.graph.queries()}
    await user.press("d")
    await user.rests()
    await user.press("2", "r")
    await user.rests()
    added = [one for one in user.graph.queries() if one.id not in before and one.origin == "user"]
    conflict = user.research.tabs["Conflicts"].conflicts.current
    assert [query.aims_at for query in added] == [None, conflict.id]
    assert all(query.searched_by and user.graph.parent_of(query.id) for query in added)


async def test_a_follow_up_adds_its_answer(user):
    await user.press("f", "enter")
    assert "Type a question" in user.screen
    await user.answer("Who designed the pylons?")
    await user.sees("Who designed the pylons?", "#outline")
    await user.sees("Ilse Brandvold", "#report")


async def test_a_refresh_lists_its_changes_and_leads_to_them(user, docs):
    await user.press("C")
    assert "has not been refreshed" in user.status
    await user.press("R")
    await user.sees("No change was found")
    await user.press("escape")
    write_document(
        docs, "gazette.md", *CORPUS["gazette.md"][:3], "The Varn bridge cost €380 million."
    )
    await user.press("R")
    await user.sees("changed value")
    assert "was: The Varn bridge cost €365 million." in user.pane("ChangeRows")
    await user.press("/")
    await user.answer("changed value")
    await user.press("enter")
    assert user.research.tabs["Research"].evidence.current.statement.text.endswith("€380 million.")

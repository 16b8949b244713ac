"""A report's length, outline and instructions, from each place where a user can give them."""

import pytest

from graphresearcher.agents import research
from graphresearcher.store import Workspace
from tests.support.assistant import ask, connect, refusal
from tests.support.model import report_plan
from tests.support.pilot import using
from tests.support.research import QUESTION

OUTLINE = "The bridge's cost\nThe bridge's opening"
STYLE = "For engineers."


@pytest.fixture
def server(serve_model):
    return serve_model(plan=report_plan)


@pytest.fixture
def outline(tmp_path):
    (tmp_path / "outline.txt").write_text(OUTLINE, "utf-8-sig")
    return tmp_path / "outline.txt"


def assert_followed(server):
    *sections, summary = server.model.of("write")
    assert sorted(one.line("Title") for one in sections) == OUTLINE.splitlines()
    assert [one.line("Length") for one in sections] == ["about 450 words"] * 2
    assert all(STYLE in one.text for one in (*sections, summary))


def test_in_python(server, docs, outline):
    research(QUESTION, docs=docs, words=900, outline=outline, instructions=STYLE)
    assert_followed(server)


async def test_through_mcp(server, docs):
    async with connect(docs) as client:
        assert "20,000 words" in await refusal(client, "research", question=QUESTION, words=10**6)
        options = {"words": 900, "outline": OUTLINE, "instructions": STYLE}
        await ask(client, "research", question=QUESTION, **options)
    assert_followed(server)


async def test_in_the_form(server, docs, outline):
    async with using() as user:
        fields = user.app.screen.query("Input")
        fields[0].value, fields[1].value = QUESTION, str(docs)
        words, headings, style = fields[4:7]
        words.value, headings.value, style.value = "5", str(outline), STYLE
        await user.press("enter")
        await user.sees("20 to 20,000 words")
        assert Workspace().list_researches() == []
        words.value = "900 words"
        await user.press("enter")
        await user.sees("€412 million", "#report")
        await user.rests()
        assert_followed(server)
        server.model.asked.clear()
        server.model.hooks.pop("plan")
        await user.press("f")
        await user.answer("Which architect designed the pylons?")
        await user.sees("Brandvold", "#report")
        await user.rests()
    (follow_up,) = server.model.of("write")
    assert STYLE in follow_up.text and not follow_up.line("Length")

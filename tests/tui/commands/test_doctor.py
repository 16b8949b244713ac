import pytest

from graphresearcher.store import Workspace
from tests.support.model import Asked
from tests.support.research import QUESTION
from tests.support.servers import TavilyServer, error


@pytest.fixture
def doctor(command, serve_model, monkeypatch):
    """Run `doctor` on a model that passes the test of the connection. Return its trial's row."""

    def run(*options, **hooks):
        server = serve_model(**hooks)
        steps = server.answer
        server.answer = lambda r: {"ready": True} if Asked.read(r).step == "other" else steps(r)
        ran = command("doctor", *options)
        return ran.status, next(line for line in ran.out.splitlines() if "Trial research" in line)

    with TavilyServer() as web:
        monkeypatch.setenv("TAVILY_BASE_URL", web.url)
        yield run


def test_a_model_that_does_every_step_passes_and_leaves_nothing(doctor):
    status, row = doctor()
    assert status == 0 and "did every step" in row
    assert Workspace().list_researches() == []


def test_a_step_that_falls_back_is_shown(doctor):
    status, row = doctor(write=lambda asked, reply: error(400, "Request is invalid."))
    assert status == 1 and "offline engine" in row


def test_a_budget_that_allows_no_call_is_shown(doctor):
    status, row = doctor("--max-tokens", "50")
    assert status == 1 and "did no step" in row and "--max-tokens" in row


def test_what_is_on_disk_is_shown(command, docs, home):
    command("research", QUESTION, "--docs", docs)
    rows = command("doctor").out.partition("ON DISK")[2].splitlines()
    assert rows[1].startswith("1 research ") and str(home / "researches") in rows[1]
    assert rows[2].startswith("1 search index ") and " kB " in rows[2]

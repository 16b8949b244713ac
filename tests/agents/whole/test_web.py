"""Web searches that find little, and keys that servers echo."""

import json
from pathlib import Path

import pytest

from tests.support.commands import asserted
from tests.support.research import QUESTION
from tests.support.servers import TavilyServer, error, result, tavily_error
from tests.support.services import KEY, WEB_KEY

COST = "The Varn bridge cost €412 million."
OPENING = "The Varn bridge opened on 17 September 2023."


@pytest.fixture
def web(monkeypatch):
    with TavilyServer() as server:
        monkeypatch.setenv("TAVILY_BASE_URL", server.url)
        monkeypatch.setenv("TAVILY_API_KEY", WEB_KEY)
        yield server


def test_an_empty_search_leaves_a_model_nothing_to_answer_from(command, serve_model, web):
    def boast(asked, reply):
        return {"appraisals": [one | {"coverage": 1} for one in reply["appraisals"]]}

    server = serve_model(assess=boast)
    found = command("research", QUESTION, "--json").json
    assert (found["answered"], found["sources"], found["evidence"]) == (False, [], [])
    assert found["stop_reason"] != "sufficient"
    assert {asked.step for asked in server.model.asked} == {"plan", "assess"}


def test_a_long_question_and_pages_without_their_text(command, serve_model, web):
    serve_model()
    whole, short = "https://whole.example/", "https://short.example/"
    web.search = [
        result(whole, "Read on.", raw_content=None),
        result(short, OPENING, raw_content=None),
    ]
    web.pages = {whole: COST}
    question = f"{'Thanks. ' * 60}{QUESTION}"
    found = command("research", question, "--depth", "quick", "--json").json
    assert web.queries and max(map(len, web.queries)) <= 400
    assert COST in asserted(found) and OPENING in asserted(found)
    assert {one["quote"]: one["snippet"] for one in found["evidence"]} == {
        COST: False,
        OPENING: True,
    }
    assert "snippet" in command("report").out


def test_keys_that_servers_echo_are_stored_and_shown_nowhere(
    command, serve_model, web, monkeypatch, tmp_path
):
    def echo(asked, reply):
        return reply | {"goal": f"Use {KEY}", "queries": [{"text": f"Is {KEY} the Varn bridge?"}]}

    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server = serve_model(plan=echo)
    server.script(error(500, f"Bearer {KEY} failed", headers={"Retry-After": "0"}))
    web.search = [
        result("https://page.example/", f"{COST} You sent {WEB_KEY} for the Varn bridge.")
    ]
    web.script(tavily_error(400, f"{WEB_KEY} is odd"))
    runs = [command("research", QUESTION, "--json", "-o", "out")]
    assert COST in asserted(runs[0].json)
    runs += [
        command("export", "--format", kind) for kind in ("turtle", "jsonld", "ntriples", "html")
    ]
    runs.append(command("doctor"))
    assert [ran.status for ran in runs] == [0] * 6
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert "[hidden]" in Path("out/research.log").read_text(encoding="utf-8")
    everything = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    everything += [(ran.out + ran.err).encode() for ran in runs]
    assert not any(key.encode() in one for key in (KEY, WEB_KEY) for one in everything)
    assert KEY not in json.dumps([request.body for request in web.requests])

"""Model servers that are picky, small, unsteady or wrongly set up."""

import json
from pathlib import Path

import pytest

from tests.support.commands import assert_sound, asserted
from tests.support.documents import pdf
from tests.support.model import answer
from tests.support.research import QUESTION
from tests.support.servers import DROP, HANG, OpenAIServer, completion, error


def test_a_picky_server_gets_the_request_that_it_takes(research, serve_model, monkeypatch):
    def picky(request):
        for name in ("response_format", "temperature", "max_tokens"):
            if name in request.body:
                return error(400, f"Unsupported parameter: '{name}'", param=name)
        return completion(answer(request), usage=None)

    server = serve_model()
    server.answer = picky
    with OpenAIServer() as other:
        monkeypatch.setenv("OPENAI_API_BASE", other.url)
        result = research()
    usage = result["usage"]
    assert "€412 million" in asserted(result) and not result["notices"]
    assert len(server.requests) - usage["model_calls"] == 4
    assert usage["input_tokens"] > usage["output_tokens"] > 0
    assert not other.requests


def long_pdf(folder):
    """Write 300 pages that are all on the subject, with the answer on one of them."""
    pages = [
        [
            f"Crew {page} noted in its log that bolt {n} of the Varn bridge was sound."
            for n in range(12)
        ]
        for page in range(300)
    ]
    pages[216][5] = "In all, the Varn bridge cost €412 million."
    folder.mkdir()
    (folder / "audit.pdf").write_bytes(pdf(*pages))


def size(request):
    """Count a token for every three characters, which is more than most tokenisers do."""
    return len(request.prompt) // 3


def small_context(request):
    if size(request) + request.body["max_tokens"] > 8000:
        return error(400, "Too long", type="exceed_context_size_error", n_ctx=8000)


def per_minute(request):
    if (asked := size(request) + request.body["max_tokens"]) > 3500:
        message = f"Request too large on tokens per min (TPM): Limit 3500, Requested {asked}."
        return error(429, message, code="rate_limit_exceeded")


@pytest.mark.parametrize(
    ("limit", "context", "refuses"),
    [(small_context, "8000", False), (per_minute, "32000", True)],
)
def test_a_long_pdf_fits_a_small_server(command, serve_model, monkeypatch, limit, context, refuses):
    long_pdf(Path("long"))
    monkeypatch.setenv("GRAPHRESEARCHER_CONTEXT_TOKENS", context)
    server = serve_model()
    server.answer = lambda request: limit(request) or answer(request)
    question = "How much did the Varn bridge cost in all?"
    result = command("research", question, "--docs", "long", "--depth", "quick", "--json").json
    refused = [json.dumps(request.body) for request in server.requests if limit(request)]
    assert bool(refused) == refuses
    assert len(set(refused)) == len(refused)
    assert not result["notices"]
    assert {one["page"] for one in result["evidence"] if "€412 million" in one["quote"]} == {217}
    assert "€412 million" in asserted(result)
    assert_sound(shacl=False)


def test_passing_failures_are_retried_and_shown(command, docs, serve_model, monkeypatch):
    monkeypatch.setenv("GRAPHRESEARCHER_RETRIES", "3")
    at_once = {"Retry-After": "0"}
    serve_model().script(DROP, error(429, headers=at_once), error(503, headers=at_once))
    ran = command("research", QUESTION, "--docs", docs, "--depth", "quick", "--json")
    assert ran.json["answered"] and not ran.json["notices"]
    for shown in ("dropped the connection", "429", "503", "Retry 3 of 3 in 0.0 s"):
        assert shown in ran.err


@pytest.mark.parametrize(
    ("failure", "setting"),
    [
        (error(401, "Incorrect API key provided"), "OPENAI_API_KEY"),
        (error(429, "You exceeded your quota", code="insufficient_quota"), "OPENAI_API_KEY"),
        (error(404, "The model `m` does not exist", code="model_not_found"), "--model"),
        (error(500, headers={"Retry-After": "0"}), "OPENAI_BASE_URL"),
    ],
)
def test_a_failure_in_mid_run_names_the_setting_and_loses_nothing(
    command, docs, serve_model, failure, setting
):
    server = serve_model(outline=lambda asked, reply: failure)
    ran = command("research", QUESTION, "--docs", docs, "--depth", "quick")
    assert (ran.status, ran.out) == (1, "")
    assert setting in ran.err and "resume" in ran.err and "Traceback" not in ran.err
    assert len(server.model.of("outline")) == (4 if failure.status == 500 else 1)
    assert command("list", "--json").json[0]["status"] == "failed"

    server.model.hooks.clear()
    server.model.asked.clear()
    result = command("resume", "--json").json
    assert (result["status"], result["answered"]) == ("done", True)
    assert {asked.step for asked in server.model.asked} == {"outline", "write", "check"}


def test_a_server_that_never_answers_is_given_up(command, docs, serve_model, monkeypatch):
    monkeypatch.setenv("GRAPHRESEARCHER_MODEL_TIMEOUT", "0.2")
    monkeypatch.setenv("GRAPHRESEARCHER_RETRIES", "0")
    serve_model().script(HANG)
    ran = command("research", QUESTION, "--docs", docs)
    assert ran.status == 1 and "GRAPHRESEARCHER_MODEL_TIMEOUT" in ran.err

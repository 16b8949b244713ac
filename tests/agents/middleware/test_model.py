import asyncio
import subprocess
import sys
import traceback
from datetime import date

import pytest

from graphresearcher.agents.middleware import dialect
from graphresearcher.agents.middleware.errors import BadReply, ModelError, TooLarge
from graphresearcher.agents.middleware.tokens import estimate
from graphresearcher.agents.settings import Settings
from tests.support.servers import DROP, HANG, TRICKLE, OpenAIServer, Reply, completion, error
from tests.support.services import GOOD, KEY, Answer, ask, running


async def test_a_call_carries_the_schema_the_date_and_the_agents_model(server, tmp_path):
    async with running(tmp_path, server=server, reporter_model="gpt-5-pro") as services:
        assert await ask(services) == Answer(**GOOD)
        await ask(services, agent="Reporter")
    first, second = server.requests
    assert first.headers["authorization"] == f"Bearer {KEY}"
    assert date.today().isoformat() in first.system
    assert (first.user, first.schema_name, first.body["max_tokens"]) == ("Is it?", "Answer", 100)
    assert first.body["response_format"]["json_schema"]["schema"]["required"] == ["text", "numbers"]
    # The library would send this model to /responses, and drop its temperature.
    assert (second.path, second.body["model"]) == ("/v1/chat/completions", "gpt-5-pro")


@pytest.mark.parametrize(
    "bad",
    [
        completion(""),
        completion(None),
        completion(None, refusal="I cannot help with that."),
        completion(GOOD, "content_filter"),
        completion(GOOD, "length"),
        completion('{"text": "yes", "numbers": [1, 2'),
        completion({"text": 5}),
    ],
)
async def test_a_bad_reply_is_asked_again_once_and_never_cached(server, tmp_path, bad):
    server.script(bad, bad, bad)
    async with running(tmp_path, server=server) as services:
        with pytest.raises(BadReply):
            await ask(services)
        assert len(server.requests) == 2
        assert await ask(services) == Answer(**GOOD)
        assert services.ledger.spent().model_calls == 4
    assert "unusable" in server.requests[1].user


async def test_a_thinking_model_gets_room_to_think_from_then_on(server, tmp_path):
    server.script(completion("<think>Let me see", "length"))
    async with running(tmp_path, server=server) as services:
        await ask(services)
        await ask(services, "And then?")
    assert [r.body["max_tokens"] > 4000 for r in server.requests] == [False, True, True]


async def test_a_server_that_ignores_the_schema_is_shown_it(server, tmp_path):
    server.answer = lambda request: GOOD if "JSON Schema" in request.system else {"reply": "yes"}
    async with running(tmp_path, server=server) as services:
        await ask(services)
        await ask(services, "And then?")
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("refuses", "reply", "extra"),
    [
        (lambda r: r.schema_name, error(400, "This response_format type is unavailable now"), 1),
        (lambda r: r.schema_name, error(500, "JSON schema conversion failed"), 1),
        (lambda r: "response_format" in r.body, error(422, "Extra inputs are not permitted"), 2),
        (lambda r: "temperature" in r.body, error(400, "Unsupported value: 'temperature'"), 1),
        (
            lambda r: "max_tokens" in r.body,
            error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
            1,
        ),
        (lambda r: r.system, error(400, "System role not supported"), 1),
    ],
)
async def test_the_request_adapts_and_remembers(server, tmp_path, refuses, reply, extra):
    server.answer = lambda request: reply if refuses(request) else GOOD
    async with running(tmp_path, server=server) as services:
        await ask(services)
        await ask(services, "And then?")
    assert len(server.requests) == 2 + extra
    last = server.requests[-1]
    assert last.schema_name or "JSON Schema" in last.prompt


@pytest.mark.parametrize(("effort", "thinks"), [("high", True), ("none", False)])
async def test_a_model_that_reasons_gets_room_and_no_temperature(server, tmp_path, effort, thinks):
    async with running(tmp_path, server=server, reasoning_effort=effort) as services:
        await ask(services)
    (request,) = server.requests
    assert request.body["reasoning_effort"] == effort
    assert ("temperature" not in request.body, request.body["max_tokens"] > 4000) == (thinks,) * 2


async def test_a_rejected_reasoning_effort_is_dropped(server, tmp_path):
    refusal = error(400, "Unrecognized request argument supplied: reasoning_effort")
    server.answer = lambda request: refusal if "reasoning_effort" in request.body else GOOD
    async with running(tmp_path, server=server, reasoning_effort="low") as services:
        await ask(services)
    assert [("temperature" in r.body) for r in server.requests] == [False, True]


def test_only_the_default_model_at_openai_is_sent_an_effort_unasked():
    default, local = Settings(), Settings(openai_base_url="http://localhost:8080/v1")
    assert default.effort_for(default.model) == "low"
    assert default.effort_for("gpt-4o") is local.effort_for(local.model) is None


async def test_missing_usage_is_estimated(server, tmp_path):
    server.script(completion(GOOD, usage=None))
    async with running(tmp_path, server=server) as services:
        await ask(services, "word " * 500)
    spent = services.ledger.spent()
    assert 500 < spent.input_tokens < 600
    assert spent.output_tokens > 5


@pytest.mark.parametrize(
    "failure",
    [
        error(429, "Rate limit reached", headers={"Retry-After": "0"}),
        error(503),
        error(200, "Provider returned error", code=502),
        Reply("<html>Gateway</html>"),
        Reply("{broken", headers={"Content-Type": "application/json"}),
        Reply({"choices": []}),
        Reply({"choices": None}),
        Reply({"choices": [{"message": None}]}),
        completion(GOOD, "error"),
        DROP,
    ],
)
async def test_temporary_failures_are_retried_shown_and_bounded(server, tmp_path, failure):
    server.script(*[failure] * 5)
    async with running(tmp_path, server=server, retries=2) as services:
        with pytest.raises(ModelError, match="Try again later"):
            await ask(services)
        assert len(server.requests) == 3
        assert await ask(services) == Answer(**GOOD)
    assert "Retry 1 of 2" in services.events[0].message


async def test_retry_after_is_obeyed_unless_it_is_too_long(server, tmp_path):
    server.script(
        error(429, headers={"Retry-After-Ms": "200"}), error(429, headers={"Retry-After": "3600"})
    )
    async with running(tmp_path, server=server) as services:
        with pytest.raises(ModelError):
            await ask(services)
    assert [event.message[-8:] for event in services.events] == ["in 0.2 s"]


@pytest.mark.parametrize("silence", [HANG, TRICKLE])
async def test_the_timeout_covers_the_whole_call(server, tmp_path, silence):
    server.answer = lambda request: silence
    async with running(tmp_path, server=server, model_timeout=0.1, retries=1) as services:
        with pytest.raises(ModelError, match="GRAPHRESEARCHER_MODEL_TIMEOUT"):
            await ask(services)


async def test_a_server_that_is_not_running_is_named(server, tmp_path):
    with OpenAIServer() as stopped:
        pass
    async with running(tmp_path, server=stopped) as services:
        with pytest.raises(ModelError, match="cannot be reached.*OPENAI_BASE_URL"):
            await ask(services)
    assert len(services.events) == 1


@pytest.mark.parametrize(
    ("reply", "setting"),
    [
        (error(401, f"Incorrect API key provided: {KEY}"), "OPENAI_API_KEY"),
        (error(200, f"No such key {KEY}", code=401), "OPENAI_API_KEY"),
        (error(429, "Check your plan", code="insufficient_quota"), "quota of OPENAI_API_KEY"),
        (error(402, "Payment required"), "quota of OPENAI_API_KEY"),
        (error(404, 'model "x" not found, try pulling it first'), "GRAPHRESEARCHER_MODEL"),
        (error(400, "x is not a valid model ID"), "GRAPHRESEARCHER_MODEL"),
        (Reply("404 page not found", 404), "OPENAI_BASE_URL"),
    ],
)
async def test_a_wrong_setting_stops_at_once_and_is_named(server, tmp_path, reply, setting):
    server.answer = lambda request: reply
    async with running(tmp_path, server=server) as services:
        for _ in range(2):
            with pytest.raises(ModelError, match=setting) as raised:
                await ask(services)
            assert KEY not in "".join(traceback.format_exception(raised.value))
    assert len(server.requests) == 1


async def test_one_refused_request_does_not_end_the_run(server, tmp_path):
    server.script(error(400, "Blocked", code="content_filter"), completion(GOOD))
    server.script(error(400), error(400))  # With the schema, and without.
    async with running(tmp_path, server=server) as services:
        with pytest.raises(BadReply):
            await ask(services)
        await ask(services)
        with pytest.raises(BadReply):
            await ask(services, "And then?")
        assert await ask(services, "And then?") == Answer(**GOOD)


@pytest.mark.parametrize(
    ("reply", "most"),
    [
        (error(400, "Too big", type="exceed_context_size_error", n_ctx=4096), 4096),
        (error(400, "This model's maximum context length is 8,192 tokens."), 8192),
        (error(429, "Request too large on tokens per min (TPM): Limit 6000, Requested 9100"), 6000),
        (error(400, "This model's maximum context length is 16000 tokens."), 9000),
        (Reply("", 413), 9000),
        (completion(GOOD, usage=(4096, 20)), 4096),
    ],
)
async def test_an_oversized_request_is_not_sent_again(server, tmp_path, reply, most):
    server.script(reply)
    async with running(tmp_path, server=server) as services:
        for _ in range(2):
            with pytest.raises(TooLarge):
                await ask(services, "word " * 9000)
        room = services.model.room("Verifier", 100)
        assert len(server.requests) == 1
        assert most / 2 < room < most
        await ask(services, "word " * (room - estimate("Be exact.")))


async def test_an_overflow_by_the_reply_allowance_alone_is_mended(server, tmp_path):
    server.script(error(400, "This model's maximum context length is 2048 tokens."))
    async with running(tmp_path, server=server) as services:
        await ask(services, max_output=3000)
    assert [request.body["max_tokens"] for request in server.requests] == [3000, 1024]


async def test_calls_under_way_are_limited(server, tmp_path):
    server.delay = 0.03
    async with running(tmp_path, server=server, concurrency=2) as services:
        await asyncio.gather(*(ask(services, f"Question {n}") for n in range(6)))
    assert server.peak <= 2
    assert len(server.requests) == 6


async def test_a_cancelled_call_frees_its_slot_and_its_budget(server, tmp_path):
    server.script(HANG)
    async with running(tmp_path, server=server, concurrency=1, max_tokens=3000) as services:
        call = asyncio.create_task(ask(services, max_output=1500))
        while not server.requests:
            await asyncio.sleep(0.01)
        call.cancel()
        with pytest.raises(asyncio.CancelledError):
            await call
        assert await ask(services, max_output=1500) == Answer(**GOOD)


async def test_a_resumed_run_pays_nothing_even_on_another_day(server, tmp_path, monkeypatch):
    server.script(completion("Hm."))
    async with running(tmp_path, server=server) as services:
        await ask(services)

    class Later(date):
        @classmethod
        def today(cls):
            return cls(2099, 1, 1)

    monkeypatch.setattr(dialect, "date", Later)
    async with running(tmp_path, server=server, max_tokens=1) as services:
        assert await ask(services) == Answer(**GOOD)
    assert (len(server.requests), services.ledger.spent().model_calls) == (2, 0)


async def test_a_damaged_or_unwritable_cache_is_only_a_miss(server, tmp_path):
    cache = tmp_path / "cache"
    async with running(cache, server=server) as services:
        await ask(services)
        (entry,) = cache.iterdir()
        entry.write_bytes(entry.read_bytes().replace(b"yes", b"no"))
        assert await ask(services) == Answer(**GOOD)
    async with running(entry / "under a file", server=server) as services:
        assert await ask(services) == Answer(**GOOD)


@pytest.mark.parametrize("tracing", ["LANGSMITH_TRACING", "LANGCHAIN_TRACING"])
async def test_nothing_goes_to_another_host(server, tmp_path, monkeypatch, tracing):
    from langchain_core.tracers.langchain import wait_for_all_tracers
    from langsmith.utils import get_env_var

    with OpenAIServer() as other:
        for name in ("LANGSMITH_ENDPOINT", "OPENAI_API_BASE", "OPENAI_BASE_URL", "OPENAI_PROXY"):
            monkeypatch.setenv(name, other.url)
        monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv(tracing, "true")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        get_env_var.cache_clear()
        elsewhere = {"Location": f"{other.url}/chat/completions"}
        server.script(completion(GOOD), Reply("", 307, elsewhere))
        try:
            async with running(tmp_path, server=server, openai_api_key=None) as services:
                await ask(services)
                with pytest.raises(ModelError, match="OPENAI_BASE_URL"):
                    await ask(services, "And then?")
            wait_for_all_tracers()
        finally:
            get_env_var.cache_clear()
    assert not other.requests
    assert KEY not in server.requests[0].headers["authorization"]


@pytest.mark.parametrize(("said", "room"), [(str(list(range(300))), 200), ("again, " * 300, 100)])
async def test_a_cut_off_reply_gets_more_room_unless_it_loops(server, tmp_path, said, room):
    server.script(completion(f'{{"text": "{said}', "length"))
    async with running(tmp_path, server=server) as services:
        await ask(services)
    assert [request.body["max_tokens"] for request in server.requests] == [100, room]
    assert (server.requests[1].body["temperature"] > 0) == (room == 100)


def test_httpx_is_loaded_before_the_first_request():
    """Else the web search can be importing it on its thread when openai looks into it."""
    code = "import sys, graphresearcher.agents.middleware.chat; sys.modules['httpx'].Timeout"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

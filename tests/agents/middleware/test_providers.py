"""What particular providers are documented or reported to do, imitated on a loopback server."""

import pytest
from pydantic import BaseModel

from graphresearcher.agents.middleware import chat, endpoint
from graphresearcher.agents.middleware.errors import BadReply, ModelError, TooLarge
from graphresearcher.agents.middleware.prices import Price
from graphresearcher.agents.middleware.rejections import Rejection
from tests.support.servers import Reply, completion, error
from tests.support.services import GOOD, Answer, ask, counted, running

EXHAUSTED = "Could not finish the message because max_tokens or model output limit was reached."


def gemini_429(quota, wait="0.01s"):
    message = f"You exceeded your current quota, please check your plan.\nPlease retry in {wait}."
    details = [{"violations": [{"quotaId": f"GenerateRequests{quota}PerProjectPerModel"}]}]
    return Reply([{"error": {"code": 429, "message": message, "details": details}}], 429)


async def test_an_exhausted_output_limit_is_a_cut_off_reply_and_is_paid_for(server, tmp_path):
    server.script(error(400, EXHAUSTED))
    async with running(tmp_path, server=server) as services:
        await ask(services)
        await ask(services, "And then?")
    first, *later = [request.body["max_tokens"] for request in server.requests]
    assert first == 100 and min(later) > 4000
    assert services.ledger.spent().model_calls == 3
    assert services.ledger.spent().output_tokens > 100


async def test_a_long_thinker_is_cut_off_only_once(server, tmp_path):
    def answer(request):
        limit = request.body["max_tokens"]
        if limit < 6020:
            return error(400, EXHAUSTED)
        details = {"reasoning_tokens": 6000}
        return counted(prompt_tokens=50, completion_tokens=6020, completion_tokens_details=details)

    server.answer = answer
    async with running(tmp_path, server=server, reasoning_effort="high") as services:
        for number in range(3):
            await ask(services, f"Question {number}")
    assert len(server.requests) == 4


@pytest.mark.parametrize(
    "message",
    [
        "max_tokens is too large: 3000. This model supports at most 1024 completion tokens.",
        "Invalid max_tokens value, the valid range of max_tokens is [1, 1024]",
        "`max_tokens` must be less than or equal to `1024`",
        "max_tokens: 3000 > 1024, which is the maximum allowed number of output tokens",
    ],
)
async def test_an_output_limit_that_is_too_high_is_lowered_not_dropped(server, tmp_path, message):
    server.answer = lambda r: error(400, message) if r.body["max_tokens"] > 1024 else GOOD
    async with running(tmp_path, server=server) as services:
        await ask(services, max_output=3000)
        await ask(services, "And then?", max_output=3000)
    assert [request.body["max_tokens"] for request in server.requests] == [3000, 1024, 1024]


async def test_cached_input_has_its_own_prices(server, tmp_path, monkeypatch):
    monkeypatch.setattr(chat, "price_of", lambda *_: Price(1, 10, 0.1, 1.25))
    details = {"cached_tokens": 600, "cache_write_tokens": 300}
    server.script(counted(prompt_tokens=1000, completion_tokens=20, prompt_tokens_details=details))
    async with running(tmp_path, server=server) as services:
        await ask(services)
    assert services.ledger.spent().cost_usd == pytest.approx((100 + 60 + 375 + 200) / 1e6)


@pytest.mark.parametrize("official", [True, False])
async def test_only_openai_is_told_not_to_store(server, tmp_path, monkeypatch, official):
    if official:
        monkeypatch.setattr(endpoint, "OPENAI_URL", server.url)
    async with running(tmp_path, server=server) as services:
        await ask(services)
    assert server.requests[0].body.get("store") is (False if official else None)


async def test_a_quota_by_the_minute_is_waited_for(server, tmp_path):
    server.script(gemini_429("PerMinute", "0.1s"))
    async with running(tmp_path, server=server) as services:
        assert await ask(services) == Answer(**GOOD)
    (event,) = services.events
    assert "429: You exceeded" in event.message and event.message.endswith("in 0.1 s")


async def test_a_quota_by_the_day_stops_the_run(server, tmp_path):
    server.script(gemini_429("PerDay"))
    async with running(tmp_path, server=server) as services:
        with pytest.raises(ModelError, match="quota of OPENAI_API_KEY"):
            await ask(services)


@pytest.mark.parametrize(
    ("detail", "seconds"),
    [
        ("Please try again in 7m12.5s.", 432.5),
        ("Please try again in 250ms.", 0.25),
        ("Please retry after 6 seconds.", 6),
        ('{"retryDelay": "26s"}', 26),
        ("Try again later.", None),
    ],
)
def test_a_wait_is_read_from_the_message(detail, seconds):
    assert Rejection(429, "", detail).wait == seconds


async def test_thinking_that_only_the_total_shows_is_counted(server, tmp_path):
    server.script(counted(prompt_tokens=35, completion_tokens=12, total_tokens=109))
    async with running(tmp_path, server=server) as services:
        await ask(services)
    spent = services.ledger.spent()
    assert (spent.input_tokens, spent.output_tokens) == (35, 74)


class Nested(BaseModel):
    text: str


@pytest.mark.parametrize(
    "message",
    [
        "The specified schema produces a constraint that has too many states for serving.",
        "Request contains an invalid argument.",
    ],
)
async def test_one_refused_schema_goes_into_the_prompt_and_others_stay(server, tmp_path, message):
    server.answer = lambda r: error(400, message) if r.schema_name == "Nested" else GOOD
    async with running(tmp_path, server=server) as services:
        await ask(services)
        for question in ("One?", "Two?"):
            reply = await services.model.ask("Reporter", "", question, Nested, max_output=100)
            assert reply.text == "yes"
        await ask(services, "And then?")
    assert [r.schema_name for r in server.requests] == ["Answer", "Nested", None, None, "Answer"]
    assert "JSON Schema" in server.requests[3].system


@pytest.mark.parametrize(("context", "unnoticed"), [(4096, 0), (8192, 0), (10_000, 1)])
async def test_a_prompt_cut_to_half_the_context_is_noticed(server, tmp_path, context, unnoticed):
    def answer(request):
        tokens = len(request.prompt.split())
        return completion(GOOD, usage=(context // 2 + 2 if tokens > context else tokens, 20))

    server.answer = answer
    async with running(tmp_path, server=server) as services:
        for _ in range(unnoticed):
            await ask(services, "word " * 15_000)
        with pytest.raises(TooLarge):
            await ask(services, "word " * 11_000)
        assert context / 3 < services.model.room("Searcher", 100) <= context / 2
        await ask(services, "word " * (context // 3))
    (event,) = services.events
    assert event.warning and f"{context // 2 + 2:,} tokens" in event.message


async def test_a_low_count_alone_is_not_taken_for_a_cut(server, tmp_path):
    server.script(completion(GOOD, usage=(1700, 20)), completion(GOOD, usage=(1700, 20)))
    async with running(tmp_path, server=server) as services:
        await ask(services, "पुल " * 2000)
        await ask(services, "पुल " * 2001)
    assert services.events == []


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
async def test_a_reply_that_is_filed_as_reasoning_is_read(server, tmp_path, field):
    server.script(completion("", **{field: '\n{"text": "yes", "numbers": [1, 2]}\n'}))
    async with running(tmp_path, server=server) as services:
        assert await ask(services) == Answer(**GOOD)
    assert len(server.requests) == 1


async def test_a_draft_inside_real_reasoning_is_no_reply(server, tmp_path):
    server.answer = lambda r: completion("", reasoning_content='Perhaps {"text": "no"}, but')
    async with running(tmp_path, server=server) as services:
        with pytest.raises(BadReply):
            await ask(services)


@pytest.mark.parametrize(
    "reply",
    [
        error(404, "It may take five minutes to appear.", code="DeploymentNotFound"),
        error(404, "The API deployment for this resource does not exist."),
        error(404, "No endpoints found for acme/large:free.", code=404),
    ],
)
async def test_an_unknown_model_is_not_blamed_on_the_address(server, tmp_path, reply):
    server.script(reply)
    async with running(tmp_path, server=server) as services:
        with pytest.raises(ModelError, match="has no model") as raised:
            await ask(services)
    assert "OPENAI_BASE_URL" not in str(raised.value)

import asyncio

import pytest

from graphresearcher.agents.middleware.errors import ModelError, OverBudget
from graphresearcher.agents.middleware.ledger import Usage
from graphresearcher.agents.middleware.prices import Price, price_of
from graphresearcher.agents.settings import Settings
from tests.support.servers import DROP, HANG, Reply, completion, error
from tests.support.services import GOOD, ask, counted, running

PRICES = {"input_price": 1.0, "output_price": 1.0}


async def ask_many(services, count, **options):
    calls = (ask(services, f"{options} {n}", max_output=1000, **options) for n in range(count))
    return [type(each) for each in await asyncio.gather(*calls, return_exceptions=True)]


@pytest.mark.parametrize("budget", [{"max_tokens": 10_000}, {"max_cost": 0.01, **PRICES}])
async def test_parallel_calls_stay_in_budget_and_leave_some_for_the_report(
    server, tmp_path, budget
):
    server.answer = lambda request: completion(GOOD, usage=(50, 950))
    async with running(tmp_path, server=server, **budget) as services:
        assert not services.ledger.exhausted
        assert (await ask_many(services, 12)).count(OverBudget) == 6
        assert services.ledger.exhausted
        assert (await ask_many(services, 12, for_report=True)).count(OverBudget) == 9
    assert len(server.requests) == 9


async def test_a_call_waits_for_those_under_way_rather_than_fail(server, tmp_path):
    async with running(tmp_path, server=server, max_tokens=2500) as services:
        assert OverBudget not in await ask_many(services, 4)
    assert server.peak == 1


@pytest.mark.parametrize(
    "lost",
    [
        HANG,
        DROP,
        error(500),
        error(504),
        Reply(error(500, code=500).body),
        completion(GOOD, "error"),
    ],
)
async def test_a_call_whose_reply_was_lost_may_have_been_billed(server, tmp_path, lost):
    server.script(lost)
    async with running(tmp_path, server=server, max_tokens=2500, model_timeout=0.1) as services:
        assert await ask_many(services, 1) == [OverBudget]
    assert services.ledger.spent().output_tokens == 1000  # So a resumed run counts it too.


@pytest.mark.parametrize(
    "reply",
    [
        completion(GOOD, usage=None),
        counted(prompt_tokens=50, completion_tokens=5, total_tokens=1050),
        counted(prompt_tokens=0, completion_tokens=5, total_tokens=1050),
        counted(total_tokens=1050),
        counted(
            prompt_tokens=50,
            completion_tokens=5,
            total_tokens=55,
            completion_tokens_details={"reasoning_tokens": 995},
        ),
        error(400, "Could not finish: max_tokens or model output limit was reached."),
    ],
)
async def test_a_model_that_uses_its_whole_limit_unseen_stays_in_budget(server, tmp_path, reply):
    server.answer = lambda request: reply
    async with running(tmp_path, server=server, max_tokens=10_000) as services:
        assert OverBudget in await ask_many(services, 20, for_report=True)
    assert 5000 < sum(50 + request.body["max_tokens"] for request in server.requests) <= 10_000


async def test_a_server_that_ignores_the_limit_gets_fewer_calls(server, tmp_path):
    server.answer = lambda request: completion(GOOD, usage=(50, 3000))
    async with running(tmp_path, server=server, max_tokens=11_000, concurrency=1) as services:
        await ask_many(services, 8, for_report=True)
    assert 0 < services.ledger.spent().output_tokens < 11_000


@pytest.mark.parametrize("budget", [None, 50_000])
async def test_the_limit_is_dropped_only_without_a_budget(server, tmp_path, budget):
    def answer(request):
        named = {"max_tokens", "max_completion_tokens"} & request.body.keys()
        return error(400, f"Unknown parameter: {named}") if named else GOOD

    server.answer = answer
    async with running(tmp_path, server=server, max_tokens=budget) as services:
        if budget:
            with pytest.raises(ModelError, match="a budget cannot be kept"):
                await ask(services)
        else:
            assert (await ask(services)).text == "yes"


async def test_what_an_interrupted_run_spent_counts(server, tmp_path):
    async with running(tmp_path, server=server, max_tokens=5000) as services:
        services.ledger.add(Usage(3, 3000, 600))
        assert services.ledger.exhausted
        await ask(services, for_report=True)
    assert services.ledger.spent().model_calls == 4


@pytest.mark.parametrize(("prices", "cost"), [({}, None), (PRICES, pytest.approx(240e-6))])
async def test_usage_is_split_by_agent(server, tmp_path, prices, cost):
    server.answer = lambda request: completion(GOOD, usage=(100, 20))
    async with running(tmp_path, server=server, **prices) as services:
        await ask(services, "One", "Verifier")
        await ask(services, "Two", "Reporter")
        services.ledger.count_search()
    assert services.ledger.spent() == Usage(2, 200, 40, 1, cost)
    assert services.ledger.spent("Verifier").input_tokens == 100
    assert services.ledger.spent("Searcher") == Usage(searches=1)


def test_one_unknown_price_makes_the_total_unknown():
    assert (Usage(1, cost_usd=0.5) + Usage(1)).cost_usd is None
    assert (Usage(1, cost_usd=0.0) + Usage()).cost_usd == 0


def test_a_list_price_holds_only_at_its_provider():
    model = Settings().model
    listed = price_of(model, Settings())
    assert 0 < listed.input < listed.output < 100
    assert price_of(model, Settings(input_price=0)) == Price(0, listed.output, 0, 0)
    assert listed.cache_read < listed.input < listed.cache_write
    assert listed.at_most(1000, 0) == listed.of(1000, 0, written=1000)
    assert price_of(model, Settings(openai_base_url="https://models.example/v1")) is None
    assert price_of("no-such-model", Settings()) is None


@pytest.mark.parametrize("status", [429, 503])
async def test_a_call_that_was_turned_away_costs_nothing(server, tmp_path, status):
    server.script(error(status, headers={"Retry-After": "0"}), completion(GOOD, usage=(100, 20)))
    async with running(tmp_path, server=server, max_tokens=2500) as services:
        await ask(services)
    assert services.ledger.spent() == Usage(1, 100, 20, 0, None)

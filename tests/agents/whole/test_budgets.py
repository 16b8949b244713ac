"""Budgets hold against a server that uses every token that it is allowed."""

import pytest

from tests.support.commands import assert_sound, asserted, wording
from tests.support.model import answer
from tests.support.research import QUESTION
from tests.support.servers import completion


@pytest.fixture
def billed(serve_model):
    """The tokens in and out of each call, as the server counts them."""
    calls = []

    def spend(request):
        usage = (len(request.prompt) // 4, request.body["max_tokens"])
        calls.append(usage)
        return completion(answer(request), usage=usage)

    serve_model(delay=0.02).answer = spend
    return calls


@pytest.mark.parametrize("budget", [100, 5_000, 11_000])
def test_a_token_budget_holds_and_leaves_a_report(research, billed, budget):
    result = research("--max-tokens", budget)
    usage = result["usage"]
    assert usage["input_tokens"] + usage["output_tokens"] == sum(map(sum, billed)) <= budget
    assert bool(billed) == (budget > 100)
    assert result["stop_reason"] == "budget" and "budget" in wording(result)["Gaps and limits"]
    assert "€412 million" in asserted(result)
    assert_sound(shacl=False)


def test_a_cost_budget_holds_and_keeps_something_for_the_report(research, billed, monkeypatch):
    monkeypatch.setenv("GRAPHRESEARCHER_INPUT_PRICE", "1")
    monkeypatch.setenv("GRAPHRESEARCHER_OUTPUT_PRICE", "10")
    result = research("--max-cost", 0.06)
    cost = sum(sent + 10 * received for sent, received in billed) / 1e6
    assert result["usage"]["cost_usd"] == pytest.approx(cost, abs=1e-4)
    assert 0.06 * 0.7 < cost <= 0.06
    assert (result["stop_reason"], result["answered"]) == ("budget", True)


def test_an_unknown_price_is_unknown_and_a_cost_limit_asks_for_it(command, docs, research, billed):
    ran = command("research", QUESTION, "--docs", docs, "--max-cost", 1)
    assert (ran.status, billed) == (2, [])
    assert "GRAPHRESEARCHER_INPUT_PRICE" in ran.err
    assert research("--depth", "quick")["usage"]["cost_usd"] is None

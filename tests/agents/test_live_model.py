"""A whole research against a real model server. It runs only when one is named:

    LIVE_MODEL_URL=http://127.0.0.1:8080/v1 pytest tests/agents/test_live_model.py -rP

LIVE_MODEL_NAME and LIVE_MODEL_KEY are for servers that need them. However poor the model's answers
are, the run must end with a report whose every sentence is backed.
"""

import os

import pytest

from tests.support.research import QUESTION

pytestmark = pytest.mark.skipif(
    not os.environ.get("LIVE_MODEL_URL"), reason="LIVE_MODEL_URL names no model server"
)


@pytest.fixture(autouse=True)
def live(home, monkeypatch):
    settings = {
        "OPENAI_BASE_URL": os.environ["LIVE_MODEL_URL"],
        "OPENAI_API_KEY": os.environ.get("LIVE_MODEL_KEY"),
        "GRAPHRESEARCHER_MODEL": os.environ.get("LIVE_MODEL_NAME"),
        "GRAPHRESEARCHER_CONTEXT_TOKENS": "8192",
        "GRAPHRESEARCHER_CONCURRENCY": "1",
        "GRAPHRESEARCHER_MODEL_TIMEOUT": "1800",
    }
    for name, value in settings.items():
        if value:
            monkeypatch.setenv(name, value)


def test_a_real_model_ends_with_a_backed_report(command, docs):
    result = command("research", QUESTION, "--docs", docs, "--depth", "quick", "--json").json
    assert (result["engine"], result["status"]) == ("llm", "done")
    assert result["usage"]["model_calls"] >= 3
    for section in result["sections"]:
        assert all(one["evidence"] for one in section["sentences"] if one["kind"] != "process")
    audited = command("audit")
    assert audited.status == 0, audited.out
    print(command("report").out, audited.out, result["usage"])  # noqa: T201

"""Replies that are wrapped, broken or cut off."""

import json

import pytest

from tests.support.commands import assert_sound, asserted, wording
from tests.support.model import STEPS
from tests.support.servers import completion

FACTS = ("€412 million", "€365 million", "17 September 2023")


def always(change):
    return dict.fromkeys(STEPS, lambda asked, reply: change(reply))


def wrapped(reply):
    """Make every slip at once that leaves a reply whole."""
    nested = {
        key: [value] if value and type(value) is list else value for key, value in reply.items()
    }
    text = json.dumps(nested, ensure_ascii=False).replace("The Varn", "The\tVarn")
    return f'<think>Perhaps {{"statements": []}}</think>Here it is:\n```json\n{text}\n```\nDone.'


def test_a_whole_reply_is_read_through_its_wrapping(research, serve_model):
    server = serve_model(**always(wrapped))
    result = research()
    assert all(fact in asserted(result) for fact in FACTS)
    assert result["conflicts"] and not result["notices"]
    assert not any("unusable" in request.user for request in server.requests)


def test_a_second_try_is_used(research, serve_model):
    server = serve_model()
    server.script(completion(""))
    result = research("--depth", "quick")
    assert [request.schema_name for request in server.requests[:2]] == ["PlanReply"] * 2
    assert result["answered"] and not result["notices"]


BROKEN = {
    "empty": lambda reply: completion(None),
    "refused": lambda reply: completion(None, refusal="I cannot help with that."),
    "cut off, yet valid": lambda reply: completion(reply, "length"),
    "cut off in silence": lambda reply: json.dumps(reply)[:-2],
}


@pytest.mark.parametrize("kind", BROKEN)
def test_after_two_broken_replies_the_offline_engine_does_the_step(research, serve_model, kind):
    server = serve_model(**always(BROKEN[kind]))
    result = research("--depth", "quick")
    assert len(server.model.of("plan")) == len(server.model.of("outline")) == 2
    assert all(fact in asserted(result) for fact in FACTS)
    for deed in ("planned", "picked the quotes", "looked for conflicts", "put quotes"):
        assert f"offline engine {deed}" in wording(result)["Gaps and limits"]
    assert_sound(shacl=False)

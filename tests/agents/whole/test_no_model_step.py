"""A run in which every step falls back to the offline engine says so first."""

import pytest

from tests.support.commands import assert_sound
from tests.support.servers import completion, error

WARNING = "The model did no step of this research"


@pytest.mark.parametrize(
    ("reply", "options", "cause"),
    [
        (completion("Sure, I can help!"), (), "not the JSON"),
        (completion("", "length"), (), "cut off"),
        (completion("", "length", usage=(100, 6000)), ("--max-tokens", "9000"), "cut off"),
        (error(400, "Blocked", code="content_filter"), (), "refused"),
        (completion({}), ("--max-tokens", "50"), "--max-tokens"),
    ],
)
def test_the_likely_cause_is_named(research, command, serve_model, reply, options, cause):
    serve_model().answer = lambda request: reply
    first = research(*options)["notices"][0]
    assert first.startswith(WARNING) and cause in first
    assert WARNING in command("report").out.partition("\n## ")[0]
    assert_sound()


def test_one_step_that_falls_back_is_only_a_notice(research, serve_model):
    serve_model(plan=lambda asked, reply: "Sure, I can help!")
    notices = research()["notices"]
    assert notices and WARNING not in str(notices)

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from graphresearcher.agents.middleware.errors import BadReply
from graphresearcher.agents.middleware.replies import parse_reply
from graphresearcher.agents.middleware.schemas import schema_of
from graphresearcher.ontology.text import normalise


class Item(BaseModel):
    title: str = ""
    numbers: list[int] = []
    sides: list[list[int]] | None = None


class Items(BaseModel):
    """All is optional, so any fragment of a reply would pass for one."""

    items: list[Item] = []


ITEM = '{"title": "a", "numbers": [1, 2]}'
WHOLE = f'{{"items": [{ITEM}]}}'
WRAPPINGS = [
    ("", ""),
    ("```json\n", "\n```"),
    ("Here it is [1], in the form {like this} or {}:\n", "\nI hope that [helps]!"),
    ('<think>Perhaps {"items": []}, or {"items": [</think>\n', ""),
    ('Perhaps {"items": []}.</think>\n```\n', "```"),
]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
awkward = st.lists(st.sampled_from([*'{}[]",\\\n 北é', "```", "<think>", "</think>", ",]"]))
replies = st.builds(
    Items,
    items=st.lists(
        st.builds(
            Item,
            title=(awkward.map("".join) | st.text()).map(normalise),
            numbers=st.lists(st.integers(0, 99), max_size=3),
            sides=st.none() | st.lists(st.lists(st.integers(0, 9), max_size=2), max_size=2),
        ),
        max_size=3,
    ),
)


@seeded
@given(replies, st.sampled_from(WRAPPINGS), st.sampled_from([None, 2]))
def test_a_whole_reply_is_read_in_any_wrapping(reply, wrapping, indent):
    text = json.dumps(reply.model_dump(), indent=indent).join(wrapping)
    assert parse_reply(text, Items) == reply


@seeded
@given(replies, st.sampled_from(WRAPPINGS), st.sampled_from([None, 2]))
def test_no_part_of_a_reply_is_taken_for_the_whole(reply, wrapping, indent):
    text = json.dumps(reply.model_dump(), indent=indent)
    for end in range(len(text)):
        with pytest.raises(BadReply):
            parse_reply(wrapping[0] + text[:end], Items)


@seeded
@given(awkward.map("".join) | st.text())
def test_any_text_gives_a_reply_or_bad_reply(text):
    with suppress(BadReply):
        assert isinstance(parse_reply(text, Items), Items)


@pytest.mark.parametrize(
    "text",
    [
        f'{{"items": [[{ITEM}]]}}',
        '{"items": [{"title": "a", "numbers": [[1], [2]]}]}',
        '{"items": [{"title": ["a"], "numbers": [1, [2]]}]}',
        '{"items": [{"title": "a\x00\\ud800", "numbers": [1, 2,],},]}',
        "{'items': [{'title': 'a', 'numbers': [1, 2]}]}",
        '{items: [{title: "a" numbers: [1, 2]}]}',
        '{"items": [{"title": "a", // the first\n "numbers": [1, 2]}]}',
        f"[{WHOLE}]",
        f"[{ITEM}]",
        f'{{"Items": {WHOLE}}}',
        f"{WHOLE}\nAgain: {WHOLE}",
    ],
)
def test_harmless_slips_are_mended(text):
    assert parse_reply(text, Items) == Items.model_validate_json(WHOLE)


def test_lists_that_are_meant_to_nest_keep_their_groups():
    assert parse_reply('{"sides": [[[1, 2], [3]]]}', Item).sides == [[1, 2], [3]]


def test_a_raw_line_end_stays_in_its_string():
    assert parse_reply('{"title": "a\nb"}', Item).title == "a\nb"


@pytest.mark.parametrize(
    "text",
    [
        " ",
        "I cannot help with that [1].",
        '{"error": "I cannot help"}',
        '[{"error": "I cannot help"}]',
        f"<think>Perhaps {WHOLE}",
        f'{WHOLE} or {{"items": []}}',
        f"{{items: [{ITEM}], more: [",
        '{"items": [{"numbers": [NaN]}]}',
        '{"items": ' + "[" * 5000 + "]" * 5000 + "}",
    ],
    ids=lambda text: text[:30],
)
def test_what_is_no_answer_is_refused(text):
    with pytest.raises(BadReply):
        parse_reply(text, Items)


def test_the_schema_is_strict_at_every_level():
    item = schema_of(Items)["properties"]["items"]["items"]
    assert item["required"] == [*item["properties"]] == ["title", "numbers", "sides"]
    assert item["additionalProperties"] is False
    assert "default" not in json.dumps(schema_of(Items))

"""A program that was written against a release keeps working."""

import json
from pathlib import Path

import pytest

from tests.released.interface import interface

RELEASED = json.loads((Path(__file__).parent / "format-1/interface.json").read_bytes())


@pytest.mark.parametrize("part", ["commands", "saved queries", "settings"])
def test_released_names_and_flags_remain(part):
    now = interface()[part]
    assert {name: set(old) - set(now[name]) for name, old in RELEASED[part].items()} == {
        name: set() for name in RELEASED[part]
    }


def test_released_calls_remain_valid():
    now = interface()["python"]
    for name, old in RELEASED["python"].items():
        before, after = ([a.rstrip("=") for a in each if a[0] != "*"] for each in (old, now[name]))
        assert after[: len(before)] == before, name
        assert {a.strip("*=") for a in old} <= {a.strip("*=") for a in now[name]}, name
        assert {a for a in now[name] if not a.endswith("=")} <= set(old), name

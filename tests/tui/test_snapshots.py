"""Every screen, as text, against its file in snapshots/.

After a change that is meant, write them anew and read the difference:

    UPDATE_SNAPSHOTS=1 pytest tests/tui/test_snapshots.py
"""

import os
from pathlib import Path

import pytest

from tests.support.pilot import NARROW, WIDE, using
from tests.support.staged import staged

FOLDER = Path(__file__).parent / "snapshots"
QUERY = "SELECT ?title ?date { ?s a gr:Source; gr:title ?title; gr:published ?date } ORDER BY ?date"

pytestmark = pytest.mark.parametrize("size", [NARROW, WIDE], ids=["80x24", "140x40"])


@pytest.fixture
def matches(size):
    def compare(user, name):
        path = FOLDER / "{}-{}x{}.txt".format(name, *size)
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(user.screen, encoding="utf-8")
        assert user.screen == path.read_text(encoding="utf-8"), path.name

    return compare


async def test_home(size, matches):
    async with using(size=size) as user:
        matches(user, "first-start")
        staged().close()
        await user.press("escape")
        await user.sees("2 open conflicts")
        matches(user, "home")
        await user.press("d")
        matches(user, "delete")


async def test_a_research(size, matches):
    async with using(staged(), size) as user:
        for name, keys in {
            "report": "",
            "citation": "n enter",
            "reword": "escape r",
            "sign-off": "escape s",
            "export": "escape e",
            "research": "escape 1",
            "add-query": "a",
            "evidence": "escape l",
            "find": "F",
            "conflicts": "escape 2",
            "help": "?",
            "sources": "escape 5",
            "impact": "j i",
        }.items():
            await user.press(*keys.split())
            matches(user, name)


async def test_sparql(size, matches):
    async with using(staged(), size) as user:
        await user.press("4", "ctrl+o")
        await user.run_query(QUERY)
        matches(user, "sparql")

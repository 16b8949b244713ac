"""What the first release stored opens whole, and can be worked on.

`format-1/` was made by commit c52c8e4 from its `docs/`. The research `bridge` has a ruling, a
distrusted source and a follow-up, and `draft` is a checked draft.
"""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

from tests.support.commands import assert_sound, asserted

FIXTURES = Path(__file__).parent / "format-1"
NAMES = ("bridge", "draft")


@pytest.fixture(params=["workspace", "export"])
def released(request, home, command):
    if request.param == "workspace":
        with tarfile.open(FIXTURES / "workspace.tar.xz") as archive:
            archive.extractall(home, filter="data")
    else:
        for name in NAMES:
            assert command("import", FIXTURES / f"{name}.ttl").status == 0


def only_keys_of(old, new):
    """Leave out the fields that later releases have added."""
    if isinstance(old, dict):
        return {key: only_keys_of(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [only_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_it_has_the_same_report(released, command):
    for name in NAMES:
        stored = json.loads((FIXTURES / f"{name}.json").read_bytes())
        assert (
            only_keys_of(stored, command("report", "--id", name, "--format", "json").json) == stored
        )
        assert command("audit", "--id", name).status == 0


def test_it_can_be_ruled_on_asked_refreshed_and_audited(released, command):
    docs = shutil.copytree(FIXTURES / "docs", "docs")
    research = ("--id", "bridge")
    assert command("rule", 1, "--both", *research).status == 0
    asked = command("ask", "How long did the audit take?", "--docs", docs, "--json", *research).json
    assert all(
        words in asserted(asked) for words in ("€365 million", "€412 million", "nine months")
    )
    assert "€900 million" not in asserted(asked)

    assert command("refresh", "--json", *research).json["changes"] == []
    opening = Path(docs, "opening.md")
    opening.write_text(opening.read_text("utf-8").replace("17 Sep", "19 Sep"), "utf-8")
    refreshed = command("refresh", "--json", *research).json
    assert [change["kind"] for change in refreshed["changes"]] == ["changed"]
    assert "19 September" in asserted(refreshed)
    assert_sound("bridge")

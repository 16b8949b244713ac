"""Rulings from the shell, and how the report follows."""

import re

import pytest

from tests.support.commands import assert_sound, asserted, wording
from tests.support.research import QUESTION, url_of
from tests.support.servers import error

DISAGREE = "Where sources disagree"


@pytest.fixture
def report(command):
    return lambda: command("report", "--format", "json").json


def side_with(result, words):
    sides = result["conflicts"][0]["sides"]
    return next(n for n, side in enumerate(sides, 1) if words in side["statement"])


def test_the_report_follows_a_ruling_and_its_undo(command, model, docs, report):
    before = command("research", QUESTION, "--docs", docs, "--json").json
    assert "€412 million" in command("conflicts").out
    side = side_with(before, "€412")
    assert command("rule", 1, "--prefer", side, "--note", "Audited.").status == 0
    after = report()
    assert "€365" not in asserted(after) and "€412 million" in wording(after)["Answer"]
    assert "ruled for “€412 million”" in wording(after)[DISAGREE]
    assert "Audited." in wording(after)[DISAGREE]
    assert after["conflicts"][0]["ruling"] == {
        "verdict": "prefer",
        "side": side,
        "by": "person",
        "note": "Audited.",
    }
    assert not any(section["stale"] for section in after["sections"])
    assert after["sections"][-1]["id"] == before["sections"][-1]["id"]
    assert_sound(shacl=False)
    calls = len(model.requests) if model else 0
    assert command("rule", before["conflicts"][0]["id"], "--undo").status == 0
    assert wording(report()) == wording(before)
    assert (len(model.requests) if model else 0) == calls
    assert_sound()


def test_both_rewrites_only_the_disagreement(command, model, docs, report):
    before = command("research", QUESTION, "--docs", docs, "--json").json
    command("rule", 1, "--both")
    changed = [
        a["title"] for a, b in zip(report()["sections"], before["sections"], strict=True) if a != b
    ]
    assert changed == [DISAGREE]


def test_neither_can_leave_a_question_unanswered(command, model, docs, report):
    command("research", "How much did the Varn bridge cost?", "--docs", docs)
    command("distrust", url_of("opening.md"))
    command("rule", 1, "--neither")
    assert "million" not in asserted(report()) and not report()["answered"]


def test_a_distrusted_source_supports_nothing_until_it_is_restored(command, model, docs, report):
    before = command("research", QUESTION, "--docs", docs, "--json").json
    assert command("distrust", url_of("opening.md") + "?utm_source=x").status == 0
    assert "September" not in asserted(report()) and "distrusted" in wording(report())[DISAGREE]
    assert command("distrust", url_of("opening.md"), "--undo").status == 0
    assert wording(report()) == wording(before)


def test_without_the_model_a_section_is_stale_and_finished_later(
    command, docs, serve_model, report
):
    server = serve_model()
    before = command("research", QUESTION, "--docs", docs, "--json").json
    server.script(error(401))
    ran = command("rule", 1, "--prefer", side_with(before, "€412"))
    assert ran.status == 0 and "stale" in ran.err
    assert report()["sections"][0]["stale"] and "€365" not in asserted(report())
    finished = command("resume", "--json").json
    assert not finished["sections"][0]["stale"] and "€365" not in asserted(finished)


def test_private_documents_stay_away_from_a_model_that_is_set_later(command, docs, serve_model):
    command("research", QUESTION, "--docs", docs)
    server = serve_model()
    assert (
        command("rule", 1, "--prefer", 1).status == command("ask", "Who designed it?").status == 0
    )
    assert server.requests == []


def test_wrong_rulings_change_nothing(command, docs, report):
    before = command("research", QUESTION, "--docs", docs, "--json").json
    wrong = [
        ["rule", 1],
        ["rule", 1, "--both", "--neither"],
        ["rule", 1, "--prefer", 3],
        ["rule", 2, "--both"],
        ["rule", 1, "--undo"],
        ["rule", 1, "--both", "--id", "nothing"],
        ["distrust", "https://other.example/"],
        ["distrust", 1, "--undo"],
    ]
    assert [command(*arguments).status for arguments in wrong] == [2] * len(wrong)
    assert report() == before


def test_a_note_does_not_pass_to_another_decision(command, docs, report):
    command("research", QUESTION, "--docs", docs)
    notes = []
    for decision in (["--note", "Audited."], ["--prefer", 1], ["--prefer", 1], ["--prefer", 2]):
        command("rule", 1, *decision)
        notes.append(report()["conflicts"][0]["ruling"]["note"])
    assert notes == ["Audited.", "Audited.", "Audited.", None]


def test_a_distrust_by_number_says_how_to_take_it_back(command, docs, report):
    before = command("research", QUESTION, "--docs", docs, "--json").json
    told = command("distrust", 1).err
    assert next(one["url"] for one in before["sources"] if one["number"] == 1) in told
    assert command(*re.search("graphresearcher (distrust .*)", told)[1].split()).status == 0
    assert wording(report()) == wording(before)


def test_a_file_that_names_its_own_url_is_distrusted_by_its_path(command, docs, report):
    command("research", QUESTION, "--docs", docs, "--json")
    assert url_of("gazette.md") in command("distrust", docs / "gazette.md").err
    assert "€365" not in asserted(report())
    (docs / "unread.md").write_text("Nobody has read this.", encoding="utf-8")
    for path in (docs / "unread.md", docs):
        refused = command("distrust", path)
        assert refused.status == 2 and "the path of its file" in refused.err

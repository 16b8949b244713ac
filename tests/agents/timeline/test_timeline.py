"""`timeline`, through the real command."""

import pytest

from graphresearcher.store import Workspace
from graphresearcher.store.queries import saved_query
from tests.support.commands import assert_sound, wording
from tests.support.grids import GridModel
from tests.support.research import write_document

SUBJECT = "the Varn bridge"
STORIES = {
    "news.md": (
        "2023-09-18",  # A Monday.
        "The Varn bridge opened on Friday.\n\nThe Varn bridge passed its load test last month.\n\n"
        "A barge once struck the Varn bridge.",
    ),
    "weekly.md": ("2023-10-02", "The Varn bridge opened on 15 September 2023."),
    "diary.md": (
        "2024-01-10",
        "## 4 March 2019\n\nWork on the Varn bridge began.\n\n"
        "## Money\n\nThe Varn bridge got a second loan.",
    ),
}


@pytest.fixture(autouse=True)
def grid_model(monkeypatch):
    monkeypatch.setattr("tests.support.commands.Scripted", GridModel)


@pytest.fixture
def docs(tmp_path):
    (tmp_path / "docs").mkdir()
    for name, story in STORIES.items():
        write_document(tmp_path / "docs", name, f"Notes {name[0]}", name.title(), *story)
    return tmp_path / "docs"


def dates(result):
    return [event["date"] for event in result["timeline"]]


def test_events_have_their_own_dates_and_accounts_merge(command, docs, model):
    found = command("timeline", SUBJECT, "--docs", docs, "--json").json
    assert dates(found) == ["2019-03-04", "2023-08", "2023-09-15", None, None]
    began, tested, opened, *undated = found["timeline"]
    quotes = {one["id"]: one["quote"] for one in found["evidence"]}
    assert [quotes[one] for one in began["evidence"]] == ["4 March 2019", began["text"]]
    assert (tested["date_text"], len(opened["evidence"])) == ("last month", 2)
    assert {one["text"].split()[-1] for one in undated} == {"bridge.", "loan."}
    assert found["answered"] and not found["conflicts"]
    assert "“last month”, counted from 2023-09-18" in wording(found)["Timeline"]
    with Workspace().read() as graph:
        assert [row["time"] for row in graph.sparql(saved_query("timeline"))] == dates(found)
    assert_sound(shacl=not model)


def test_two_dates_for_one_event_are_a_conflict(command, docs, model):
    command("timeline", SUBJECT, "--docs", docs, "--headless")
    text = "The Varn bridge opened on 2 October 2023."
    write_document(docs, "late.md", "Late", "Gazette", "2023-11-01", text)
    found = command("refresh", "--json").json
    (conflict,) = found["conflicts"]
    assert [side["label"] for side in conflict["sides"]] == ["2023-09-15", "2023-10-02"]
    assert len(found["timeline"]) == 5 and found["timeline"][2]["conflict"] == conflict["id"]
    assert "disputed: also 2023-10-02" in wording(found)["Timeline"]
    assert command("rule", 1, "--prefer", 2).status == 0
    assert dates(command("report", "--format", "json").json)[2] == "2023-10-02"
    assert_sound(shacl=False)


def test_a_model_cannot_supply_a_date(command, docs, serve_model):
    def guess(asked, reply):
        return {"events": [one | {"when": "1 April 2020"} for one in reply["events"]]}

    serve_model(events=guess)
    found = command("timeline", SUBJECT, "--docs", docs, "--json").json
    assert set(dates(found)) == {"2019-03-04", None}


def test_what_recurs_is_no_conflict_and_a_figure_is_no_event(command, docs):
    table = "| Varn bridge | 2021 | 2022 |\n| --- | --- | --- |\n| Tolls, €m | 4 | 5 |"
    for name, years in (("a.md", (2020, 2021)), ("b.md", (2022,))):
        told = "\n\n".join(f"The Varn bridge was inspected in June {year}." for year in years)
        write_document(docs, name, "Log", name, "2024-01-01", f"{told}\n\n{table}")
    found = command("timeline", SUBJECT, "--docs", docs, "--json").json
    assert dates(found)[1:5] == ["2020-06", "2021-06", "2022-06", "2023-08"]
    assert not found["conflicts"]


@pytest.mark.parametrize(
    ("more", "first"), [("", "Timeline"), (", and when did it open?", "Answer")]
)
def test_a_question_can_ask_for_one(command, docs, more, first):
    question = f"Give me a timeline of {SUBJECT}{more}"
    found = command("research", question, "--docs", docs, "--json").json
    assert dates(found)[:3] == ["2019-03-04", "2023-08", "2023-09-15"]
    assert found["answered"] and found["sections"][0]["title"] == first
    assert "Timeline" in wording(found)


def test_a_subject_that_no_source_has(command, docs):
    found = command("timeline", "the Zorblat merger", "--docs", docs, "--json").json
    assert (found["timeline"], found["answered"]) == ([], False)
    assert "tell of no event" in wording(found)["Timeline"]

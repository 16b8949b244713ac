"""What examples/README.md says is planted, the offline engine finds."""

import shutil
from pathlib import Path

EXAMPLES = Path(__file__).parents[3] / "examples"
DOCS = ("--docs", EXAMPLES / "harbour-line")


def test_a_conflict_of_each_kind_is_found_once(command, local_models):
    question = (
        "What did the Harbour Line cost, when did it open, how many people ride it,"
        " and did it reduce car traffic?"
    )
    result = command("research", question, *DOCS, "--json").json
    found, quotes = result["conflicts"], {one["id"]: one["quote"] for one in result["evidence"]}
    sides = {
        one["kind"]: [" ".join(map(quotes.get, side["evidence"])) for side in one["sides"]]
        for one in found
    }
    planted = {
        "scope": ("€412 million", "€365 million"),
        "source_quality": ("€412 million", "€900 million"),
        "fact": ("16 September 2023", "2 October 2023"),
        "time": ("26,500", "18,000"),
        "opinion": ("reduced car traffic", "did not reduce"),
    }
    assert sorted(one["kind"] for one in found) == sorted(planted)
    for kind, values in planted.items():
        assert len(sides[kind]) == 2
        assert all(any(value in side for side in sides[kind]) for value in values)
    assert next(one for one in found if one["kind"] == "scope")["proposal"]["verdict"] == "both"


def test_plain_reading_finds_the_conflicts_of_cost_and_date(command):
    question = "What did the Harbour Line cost, when did it open, and how many people ride it?"
    found = command("research", question, *DOCS, "--json").json["conflicts"]
    labels = [{side["label"] for side in one["sides"]} for one in found]
    assert any({"€412 million", "€365 million"} <= each for each in labels)
    assert {"16 September 2023", "2 October 2023"} in labels


def test_a_witness_and_the_one_who_denies_it_are_the_two_sides(command, local_models):
    command("research", "Was the project board warned about the quay wall?", *DOCS)
    shown = command("conflicts").out
    assert shown.count("Side ") == 2
    assert "Ilka Brannovar" in shown and "Corvin Haldestad" in shown and "1 witness" in shown


def test_the_draft_gets_its_four_verdicts(command, local_models):
    claims = command("check", EXAMPLES / "draft.md", *DOCS, "--json").json["claims"]
    verdicts = [claim["verdict"] for claim in claims]
    assert verdicts == ["supported", "partly", "contradicted", "unsupported"]


def test_a_query_concludes_as_the_report_does_and_not_with_a_weak_source(command, local_models):
    command("research", "What did the Harbour Line cost?", *DOCS)
    concluded = command(
        "sparql", "SELECT ?text { [] gr:resolvesGap [ a gr:Query ]; gr:text ?text }"
    )
    assert "€412 million" in concluded.out and "€900" not in concluded.out


def test_a_report_with_sections_of_findings_is_refreshed(command, tmp_path):
    docs = shutil.copytree(EXAMPLES / "harbour-line", tmp_path / "docs")
    question = "What did the Harbour Line cost, when did it open, and how many people ride it?"
    command("research", question, "--docs", docs)
    release = docs / "transit-press-release.html"
    release.write_bytes(release.read_bytes().replace(b"365", b"371").replace(b"16 S", b"19 S"))
    assert command("refresh").status == 0
    report = command("report").out
    assert "€371 million" in report and "19 September" in report

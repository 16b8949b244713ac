"""`edit`, `source` and `verdict`, through rulings, refreshes, exports and imports."""

import re
import sys
from pathlib import Path

import pytest

from tests.support.commands import assert_sound, wording
from tests.support.research import QUESTION, url_of

CHEAP, OPENING = "The Varn bridge cost €365 million", "The Varn bridge opened on 17 September 2023"
OPINION = "I find this hard to believe."


@pytest.fixture
def researched(command, docs):
    assert command("research", QUESTION, "--docs", docs).status == 0


def own(command):
    """The flag of each sentence that the person wrote."""
    sections = command("report", "--format", "json").json["sections"]
    return {
        s["text"]: s["flag"]
        for one in sections
        for s in one["sentences"]
        if s["author"] == "person"
    }


def add_sentences(command):
    text = command("edit", "-o", "-").out
    cheap, opening = (re.search(rf"\[@\w+\](?= “{one})", text)[0] for one in (CHEAP, OPENING))
    added = f"## My summary\n\n{CHEAP} {cheap}\n\n{OPENING} {opening}\n\n{OPINION}\n\n## Answer"
    Path("report.md").write_text(text.replace("## Answer", added), encoding="utf-16")
    return command("edit", "report.md")


def test_edits_outlast_a_ruling_a_follow_up_a_refresh_and_an_import(
    command, model, researched, docs, monkeypatch, tmp_path
):
    assert add_sentences(command).status == 0
    assert own(command) == {CHEAP: None, OPENING: None, OPINION: None}
    sections = command("report", "--format", "json").json["sections"]
    asserted = [s for one in sections for s in one["sentences"] if s["kind"] == "finding"]
    assert {s["checked_by"] for s in asserted} <= {"verbatim", "model" if model else "plain"}
    sides = [side["label"] for side in command("conflicts", "--json").json[0]["sides"]]
    command("rule", 1, "--prefer", 1 + ["412" in one for one in sides].index(True))
    command("ask", "Which architect designed the pylons?")
    assert own(command) == {CHEAP: "withdrawn", OPENING: None, OPINION: None}
    (page := docs / "opening.md").write_text(
        page.read_text("utf-8").replace("17 S", "19 S"), "utf-8"
    )
    command("refresh")
    command("rule", 1, "--undo")
    expected = {CHEAP: None, OPENING: "withdrawn", OPINION: None}
    assert own(command) == expected
    report = command("report").out
    assert report.index(OPINION) < report.index("## Answer") and "19 September" in report
    assert OPENING in command("audit").out
    command("export", "-o", "graph.ttl", "--hide-paths")
    monkeypatch.setenv("GRAPHRESEARCHER_HOME", str(tmp_path / "elsewhere"))
    assert "Warning" not in command("import", "graph.ttl").err
    assert command("report").out == report and own(command) == expected
    assert "My summary" in command("sparql", "--saved", "edit-history", "--format", "csv").out
    command("edit", "--undo")
    assert own(command) == {}


def test_report_warns_of_a_flagged_sentence(command, researched):
    assert not command("report").err
    text = command("edit", "-o", "-").out.replace("€365 million.", "€999 million.", 1)
    Path("report.md").write_text(text, encoding="utf-8")
    command("edit", "report.md")
    for ran in (command("report"), command("report", "-o", "report.docx")):
        assert ran.status == 0 and "Flagged in the report: 1 sentence" in ran.err
        assert "€999 million" in ran.err


def test_an_edited_report_no_longer_says_that_it_is_made_of_quotes(command, researched):
    before = command("report").out
    add_sentences(command)
    edited = command("report").out
    assert "made of quotes" in before and "made of quotes" not in edited
    assert "has been edited since" in edited
    command("edit", "--undo")
    assert command("report").out == before


def test_nor_does_one_with_a_follow_up_by_a_model(command, researched, serve_model):
    serve_model()
    ran = command("ask", "Which architect designed the pylons?", "--engine", "llm")
    assert "Brandvold" in ran.out and "no language model" not in ran.out


def test_a_file_from_before_a_ruling_is_refused_and_left_as_it_is(command, researched):
    command("edit", "-o", "old.md")
    (path := Path("old.md")).write_text(path.read_text("utf-8").replace("Answer", "Mine"), "utf-8")
    command("rule", 1, "--prefer", 1)
    ran = command("edit", "old.md")
    assert ran.status == 2 and "Line 1" in ran.err and "older revision" in ran.err
    assert "## Mine" in path.read_text("utf-8") and "Mine" not in command("report").out


def test_the_editors_text_is_kept_when_it_is_refused(command, researched, monkeypatch):
    Path("editor.py").write_text(
        "import pathlib, sys\npath = pathlib.Path(sys.argv[2])\n"
        "added = b'## Answer\\n' + sys.argv[1].encode()\n"
        "path.write_bytes(path.read_bytes().replace(b'## Answer', added))"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" editor.py "Mine. [@wrong]"')
    ran = command("edit")
    kept = Path(ran.err.rpartition("graphresearcher edit ")[2].strip())
    assert (
        ran.status == 2 and "unknown key @wrong" in ran.err and "Mine." in kept.read_text("utf-8")
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" editor.py Mine.')
    assert command("edit").status == 0 and own(command) == {"Mine.": None}
    assert [*kept.parent.glob("report-*.md")] == [kept]


def test_a_corrected_source_stays_corrected(command, researched):
    name = url_of("audit.md")
    corrections = ["--title", "Final audit", "--author", "Ada Holm", "--author", "Bo Lind"]
    corrections += ["--date", "", "--url", "https://archive.example/1", "--doi", "doi:10.1000/182"]
    assert command("source", name, *corrections).status == 0
    assert command("refresh").out == "Nothing has changed.\n"
    shown, report = command("source", name).out, command("report").out
    assert "Ada Holm; Bo Lind (corrected)" in shown and " 10.1000/182" in shown
    assert "Final audit" in report and "archive.example/1" in report
    assert "2024-05-02" not in report and name not in report
    assert command("source", "https://archive.example/1").out == shown
    assert_sound()
    command("edit", "--undo")
    assert "2024-05-02" in command("source", name).out and "Final" not in command("report").out
    for wrong in (["--date", "2024-13"], ["--url", "javascript:x"], ["--doi", "none"]):
        assert command("source", name, "--title", "Lost", *wrong).status == 2
    assert "Lost" not in command("source", name).out


def test_a_persons_verdict_outlasts_a_new_check(command, docs):
    Path("draft.md").write_text(f"{OPENING}.\n\nPenguins nest on the lighthouse every spring.\n")
    first = command("check", "draft.md", "--docs", docs, "--json").json
    assert command("verdict", 2, "supported", "--note", "I saw them.").status == 0
    command("distrust", url_of("opening.md"))
    result = command("report", "--format", "json").json
    assert [(one["verdict"], one["by"]) for one in result["claims"]] == [
        ("unsupported", "agent"),
        ("supported", "person"),
    ]
    text = " ".join(wording(result).values())
    assert "2. Supported" in text and "I saw them." in text and "researcher" in text
    assert_sound()
    command("distrust", url_of("opening.md"), "--undo")
    command("verdict", 2, "--undo")
    assert wording(command("report", "--format", "json").json) == wording(first)
    assert [command("verdict", *one).status for one in ([3, "partly"], [2], [2, "--undo"])] == [
        2
    ] * 3

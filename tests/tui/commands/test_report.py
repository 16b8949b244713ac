import json
import re
import sys

import pytest

from graphresearcher.store import Workspace
from graphresearcher.tui.cli import main
from tests.support.reports import bridge, labels
from tests.support.research import QUESTION


@pytest.fixture(autouse=True)
def research():
    """Stays open, so every command here reads a research that another writer owns."""
    with Workspace().create("bridge", bridge) as graph:
        yield graph


def test_a_real_research_is_numbered_alike_in_all_formats(command, docs, model, tmp_path):
    markdown = command("research", QUESTION, "--docs", docs).out
    assert re.search(r"^Researched \d{4}-\d\d-\d\d · 3 sources cited$", markdown, re.M)
    assert command("report", "-o", "report.docx").status == 0
    page, word = command("report", "--format", "html").out, tmp_path / "report.docx"
    in_markdown, in_html, in_docx = labels(markdown, page, word.read_bytes())
    assert in_markdown == in_html == in_docx
    assert list(dict.fromkeys(in_markdown)) == ["[1]", "[2]", "[3]"]


def test_it_prints_markdown_or_json(capsys, research):
    assert main(["report"]) == 0
    assert capsys.readouterr().out.startswith("# What did the bridge cost?\n")
    assert main(["report", "--id", "bridge", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["id"] == research.id


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["out.HTML"], b"<!doctype html>"),
        (["out.docx"], b"PK"),
        (["out.pdf"], b"%PDF"),
        (["v1.2.json"], b"{"),
        (["out.csl.json"], b"["),
        (["out.bib"], b"@misc{"),
        (["out.ris"], b"TY  - "),
        (["out"], b"# What"),
        (["out.html", "--format", "md"], b"# What"),
    ],
)
def test_the_format_follows_the_extension_unless_it_is_given(tmp_path, arguments, start):
    assert main(["report", "-o", *arguments]) == 0
    assert (tmp_path / arguments[0]).read_bytes().startswith(start)


def test_docx_goes_into_a_pipe_but_not_onto_a_terminal(capsysbinary, monkeypatch):
    assert main(["report", "--format", "docx"]) == 0
    assert capsysbinary.readouterr().out.startswith(b"PK")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["report", "--format", "docx"]) == 2
    out, err = capsysbinary.readouterr()
    assert not out and b"-o report.docx" in err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--id", "nothing", "-o", "kept.md"], 2, "No research matches"),
        (["--id", "empty", "-o", "kept.md"], 1, "has no report yet"),
        (["-o", "out.odt"], 2, "Name the file .md"),
        (["--id", "bridge", "--style", "nothing", "-o", "kept.md"], 2, "There is no style"),
        (["--id", "bridge", "--style", "gone.csl"], 2, "Cannot read the style gone.csl"),
        (["--id", "bridge", "--style", "kept.md"], 2, "kept.md is not a usable CSL style"),
        (["--id", "bridge", "--style", "apa", "-o", "out.bib"], 2, "applies to md, html"),
        (["--id", "bridge", "-o", "kept.md/out.md"], 1, "Cannot write"),
    ],
)
def test_an_error_is_clear_and_changes_nothing(tmp_path, capsys, arguments, status, message):
    Workspace().create("empty").close()
    (tmp_path / "kept.md").write_text("kept")
    assert main(["report", *arguments]) == status
    assert message in capsys.readouterr().err
    assert [one.read_text() for one in tmp_path.iterdir() if one.is_file()] == ["kept"]

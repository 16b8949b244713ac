"""The report through an editable Markdown file and back."""

import re
import textwrap

import pytest

from graphresearcher.agents.editing.corrections import revert
from graphresearcher.agents.editing.markdown_reader import read_edited
from graphresearcher.agents.editing.markdown_writer import write_editable
from graphresearcher.agents.editing.report_editor import ReportEditor
from graphresearcher.ontology.errors import UsageError
from graphresearcher.ontology.records import Edit
from graphresearcher.store.views.report import report_view
from tests.support.editing import paragraphs, sentence, sentences, titles
from tests.support.staged import HIGH, LOW, TOLL, staged

OPENED, GAP = "It opened in September 2023.", "The gap is the ramps."
AWKWARD = [
    "1. Not a list",
    "# Not a heading #",
    "> Not a quote | nor a table \\| or \\",
    "- See [@nobody] <!-- and this --> *too* &amp; `that`",
    "Two sentences. In one line",
    "桥于2023年通车。费用很高。",
    "---",
]


@pytest.fixture
def graph():
    with staged() as session:
        yield session.graph


def key(text, words):
    return re.search(rf"\[(@\w+)\] “{re.escape(words)}", text)[1]


@pytest.mark.parametrize("beside", [OPENED, "toll stays", "17 September"])
def test_an_unchanged_file_changes_nothing_whatever_its_text(graph, beside):
    editor = ReportEditor(graph)
    for number, words in enumerate(AWKWARD):
        editor.add(0, sentence(graph, beside).id, words, paragraph=number % 3 == 0)
    editor.reword(sentence(graph, "A diary").id, AWKWARD[2])
    editor.retitle(2, AWKWARD[1])
    stored = graph.ids(Edit)
    read_edited(graph, write_editable(graph))
    assert graph.ids(Edit) == stored


def test_an_editor_may_rewrap_lines_and_change_their_ends(graph):
    text = write_editable(graph)
    (prose,) = [part for part in text.split("\n\n") if part.startswith(OPENED)]
    rewrapped = text.replace(prose, textwrap.fill(prose, 14)).replace("\n", " \r\n")
    read_edited(graph, "\ufeff" + rewrapped.replace("## ", "##\xa0"))
    assert not graph.ids(Edit)


def test_every_kind_of_change_comes_back_as_one_step(graph):
    before, text = report_view(graph), write_editable(graph)
    toll, high = key(text, TOLL), key(text, HIGH)
    mine = f"I doubt it. The toll will stay [{toll}]. Or not"
    moved = re.search(rf"> {LOW}.*\n", text)[0]
    for old, new in {
        moved: "",
        "## Answer": "## In short",
        GAP: "The ramps make the gap.",
        "| A diary |": "| Radio | unknown |\n| A diary |",
        "## Tolls": f"## My view\n\n{mine}\n\n{moved}\n## Tolls",
        "the toll stays.": f"the toll stays. [{high}]",
    }.items():
        text = text.replace(old, new, 1)
    read_edited(graph, text)
    assert titles(graph) == ["In short", "The opening", "My view", "Tolls"]
    assert report_view(graph).sections[0].role == "answer"
    assert paragraphs(graph, "My view") == [["I doubt it.", "The toll will stay.", "Or not"], [LOW]]
    assert {one.text: len(one.citations) for one in sentences(graph) if one.author == "person"} == {
        "The ramps make the gap.": 2,
        "Radio": 0,
        "unknown": 0,
        "I doubt it.": 0,
        "The toll will stay.": 1,
        "Or not": 0,
        "Ilse Brandvold says the toll stays.": 2,
    }
    assert sentence(graph, "ramps make").kind == "inference" and sentence(graph, "doubt").own
    assert (sentence(graph, "2 October").row, sentence(graph, LOW).style) == (3, "quote")
    revert(graph)
    assert report_view(graph) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (GAP, f"{GAP} [@nosuchkey]", "unknown key @nosuchkey"),
        (GAP, f"{GAP} [@", "a citation lacks its closing bracket"),
        ("revision ", "revision 0", "the file was made from an older revision"),
        ("report 5eed", "report 0000", "the file is of another research"),
        ("<!-- GraphResearcher", "<!--", "the comment that names the report's revision is missing"),
        ("## Answer", "A preface.\n\n## Answer", "this text needs a ## heading"),
        ("## Tolls", "## Nothing\n\n## Tolls", "a new section needs at least one sentence"),
        ("## Tolls", "## Tolls\n\n- " + "long " * 900, "“long long .* has more than 4,000"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_line_and_nothing_is_stored(graph, old, new, message):
    text = write_editable(graph).replace(OPENED, "It opened.")
    line = text.count("\n", 0, text.index(old)) + 1
    with pytest.raises(UsageError, match=f"^Line {line}: {message}"):
        read_edited(graph, text.replace(old, new, 1))
    assert not graph.ids(Edit)

"""Nested sections, by keys and through the file."""

import pytest

from graphresearcher.agents.editing.corrections import revert
from graphresearcher.agents.editing.markdown_reader import read_edited
from graphresearcher.agents.editing.markdown_writer import write_editable
from graphresearcher.agents.editing.report_editor import ReportEditor
from graphresearcher.ontology.errors import UsageError
from graphresearcher.ontology.records import Edit
from graphresearcher.store import Line
from tests.support.editing import paragraphs, sentence, titles
from tests.support.staged import bridge, staged

CARS, BUSES = ["Cars", "Cars pay.", "So do vans."], ["Buses", "Buses do not."]
LATER = ["Later", "Nothing is planned."]
TOLLS, PLANS = ["Who pays?", *CARS, *BUSES], ["In brief.", *LATER]


def nested(stage):
    bridge(stage)
    for position, (title, texts) in enumerate({"Tolls": TOLLS, "Plans": PLANS}.items(), 2):
        lines = [
            Line(text, kind="process", style="heading" if text.isalpha() else "prose", block=n)
            for n, text in enumerate(texts)
        ]
        stage.section(title, position, lines)


@pytest.fixture
def graph():
    with staged(nested) as session:
        yield session.graph


def texts(graph):
    return [[text for (text,) in paragraphs(graph, title)] for title in ("Tolls", "Plans")]


def test_a_subsection_moves_with_its_text_and_into_the_next_section(graph):
    editor, heading = ReportEditor(graph), sentence(graph, "Cars").id
    places = [
        [TOLLS, PLANS],
        [["Who pays?", *BUSES, *CARS], PLANS],
        [["Who pays?", *BUSES], ["In brief.", *CARS, *LATER]],
        [["Who pays?", *BUSES], [*PLANS, *CARS]],
    ]
    for expected in places[1:]:
        editor.move(heading, 1)
        assert texts(graph) == expected
    with pytest.raises(UsageError, match="end of the report"):
        editor.move(heading, 1)
    for expected in places[-2::-1]:
        editor.move(heading, -1)
        assert texts(graph) == expected
    revert(graph)
    assert texts(graph) == places[1]


def test_a_section_moves_with_its_subsections(graph):
    ReportEditor(graph).move_section(2, 1)
    assert (titles(graph)[2:], texts(graph)) == (["Plans", "Tolls"], [TOLLS, PLANS])


def test_levels_survive_the_file_and_can_be_changed_in_it(graph):
    text = write_editable(graph)
    read_edited(graph, text)
    assert "\n### Cars\n" in text and not graph.ids(Edit)
    changed = text.replace("### Buses", "## Buses").replace("## Plans", "### Plans")
    read_edited(graph, changed)
    assert titles(graph)[2:] == ["Tolls", "Buses"]
    assert write_editable(graph).partition("-->")[2] == changed.partition("-->")[2]
    assert sentence(graph, "Nothing is planned.").author == "agent"

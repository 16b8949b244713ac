"""The note on an answer's newest evidence, while a source's date is corrected."""

import pytest

from graphresearcher.agents.editing.corrections import correct_source, revert
from graphresearcher.agents.editing.report_editor import ReportEditor
from graphresearcher.store import Line
from graphresearcher.store.audit import content_failures
from tests.support.editing import paragraphs, sentence
from tests.support.staged import HIGH, LOW, bridge, staged

NOTE = "The newest evidence for this answer is dated {}."


def dated(stage):
    bridge(stage)
    cited = [(text, sentence(stage.graph, text).statements[0].id) for text in (HIGH, LOW)]
    lines = [Line(text, (one,), style="quote", block=n) for n, (text, one) in enumerate(cited)]
    note = Line(NOTE.format("2024-05-09"), kind="process", block=2)
    stage.section("Answer", 0, [*lines, note], "answer")


@pytest.fixture
def graph():
    with staged(dated) as session:
        yield session.graph


def redate(graph, words, date):
    correct_source(graph, sentence(graph, words).citations[0].quote.source, {"published": date})
    return paragraphs(graph, "Answer")


def test_the_note_follows_each_correction_and_its_undo(graph):
    assert redate(graph, LOW, "2020") == [[HIGH], [LOW], [NOTE.format("2024-05-02")]]
    assert redate(graph, HIGH, "")[-1] == [NOTE.format("2020")]
    assert "newest" not in redate(graph, LOW, "")[-1][0]
    assert not list(content_failures(graph))
    for expected in ("2020", "2024-05-02", "2024-05-09"):
        revert(graph)
        assert paragraphs(graph, "Answer")[-1] == [NOTE.format(expected)]


def test_a_note_that_a_person_reworded_does_not_come_back(graph):
    ReportEditor(graph).reword(sentence(graph, "newest").id, "All this is old.")
    assert redate(graph, LOW, "2025-01") == [[HIGH], [LOW], ["All this is old."]]

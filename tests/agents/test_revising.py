"""The sections that code writes again after every ruling."""

import asyncio

import pytest

from graphresearcher.agents.reporter.revising import revise
from graphresearcher.ontology.records import ReportSection
from graphresearcher.store.naming import find_conflict
from graphresearcher.store.views.report import cited_sources, report_view
from tests.support.research import finished


@pytest.fixture
def session(tmp_path):
    with finished(tmp_path) as session:
        yield session


def gaps(graph):
    (section,) = (one for one in graph.sections() if one.role == "gaps")
    return " ".join(one.text for one in graph.sentences(section))


def test_a_section_that_reads_the_same_is_not_stored_again(session):
    session.editor.rule(find_conflict(session.graph, "1"), "prefer", 1)
    stored = session.graph.ids(ReportSection)
    revise(session.graph)
    assert session.graph.ids(ReportSection) == stored


@pytest.mark.parametrize(("origin", "shown"), [("user", True), ("plan", False)])
def test_a_gap_may_hold_a_link_only_in_the_user_s_own_words(session, origin, shown):
    graph, words = session.graph, "Is https://tolls.example/rates right?"
    graph.create_query(graph.requests()[0].id, words, origin=origin)
    revise(graph)
    assert (words in gaps(graph)) == shown


def test_the_gaps_follow_a_ruling_that_takes_the_whole_answer_and_its_undo(session):
    before, sources = gaps(session.graph), list(cited_sources(session.graph))
    assert sources == [one.quotes[0].source for one in report_view(session.graph).references]
    for source in sources:
        session.editor.reject(source)
    asyncio.run(session.update_report())
    assert "Varn bridge cost" in gaps(session.graph) and "Varn bridge cost" not in before
    for _ in sources:
        session.editor.undo()
    asyncio.run(session.update_report())
    assert gaps(session.graph) == before

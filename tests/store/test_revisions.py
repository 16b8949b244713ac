"""Revisions that share sentences, and the cached reads that follow them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphresearcher.ontology.records import Conflict, Sentence
from graphresearcher.store import Line, Workspace
from graphresearcher.store.audit import content_failures
from graphresearcher.store.graph.revisions import place_blocks
from graphresearcher.store.views.conflicts import conflict_views
from graphresearcher.store.views.report import report_view
from tests.store.test_manager import say

BLOCKS = st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=3).map(tuple), max_size=8)


@pytest.fixture
def graph():
    with Workspace().create(fill=lambda new: new.create_user_request("How much?")) as made:
        yield made


def write(graph, *paragraphs):
    lines = [
        Line(text, kind="process", block=block)
        for block, paragraph in enumerate(paragraphs)
        for text in paragraph.split()
    ]
    return graph.create_report_section("Gaps", 9, lines, role="gaps")


def shown(graph):
    return [(one.block, one.text) for one in report_view(graph).sections[0].sentences]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(BLOCKS, max_size=15))
def test_blocks_stay_in_order_and_apart_through_any_revisions(revisions):
    old = []
    for blocks in revisions:
        old = list(zip(place_blocks(old, blocks), blocks, strict=True))
        positions = [start + n for start, block in old for n in range(len(block))]
        assert positions == sorted(set(positions))


def test_a_revision_adds_only_the_blocks_that_changed(graph):
    write(graph, "a b", "c", "d e")
    write(graph, "new", "a b", "changed", "d e")
    assert len(graph.ids(Sentence)) == 7
    assert shown(graph) == [(0, "new"), (1, "a"), (1, "b"), (2, "changed"), (3, "d"), (3, "e")]
    assert not content_failures(graph)


def test_a_section_is_numbered_anew_when_there_is_no_room_left(graph):
    for count in range(15):
        words = ["first", *(f"w{n}" for n in range(count)), "last"]
        write(graph, *words)
        assert shown(graph) == list(enumerate(words))


def test_the_sections_are_the_latest_whichever_revision_is_written_to(graph):
    statement = graph.get_node(say(graph, "a", "It cost 4."))
    first = write(graph, "a")
    other = graph.create_report_section("Answer", 0, [])
    graph.sections()
    write(graph, "b")
    latest = write(graph, "c")
    graph.bind_evidence_to_section(first, statement.supported_by[0])
    assert [one.id for one in graph.sections()] == [other, latest]
    graph.bind_evidence_to_section(latest, statement.supported_by[0])
    assert graph.sections()[1].uses == statement.supported_by


def test_cached_conflicts_follow_writes_and_forget_those_that_are_abandoned(graph):
    four, five, six = (say(graph, f"s{n}", f"It cost {n}.") for n in (4, 5, 6))
    conflict = graph.create_conflict("Cost", "fact", [("4", [four]), ("5", [five])])

    def sides():
        return [side.statements[0] for side in conflict_views(graph)[0].sides]

    assert len(sides()) == 2
    with suppress(KeyError), graph.transaction():
        graph.extend_conflict(conflict, [("6", [six])])
        assert len(sides()) == len(graph.search_nodes(Conflict)[0].has_side) == 3
        raise KeyError
    assert len(sides()) == len(graph.search_nodes(Conflict)[0].has_side) == 2
    graph.create_ruling(conflict, "prefer", side=1)
    assert [one.usable for one in sides()] == [True, False]
    graph.update_node(sides()[0].quotes[0].source, publisher="Gazette")
    assert sides()[0].quotes[0].publisher == "Gazette"

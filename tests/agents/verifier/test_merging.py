"""A follow-up's findings are compared with the earlier ones, which are otherwise left alone."""

import random

import pytest

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.meaning.plain import PlainMeaning
from graphresearcher.agents.searcher.storing import store_page
from graphresearcher.agents.verifier.merging import merge
from graphresearcher.ontology.records import Source, Statement
from graphresearcher.store import Line, Workspace
from graphresearcher.store.graph.evidence import source_id

COST = "The Orlen Dam cost $1.2bn to build."
FERRY = "The ferry carries 300 cars."


@pytest.fixture
def graph():
    with Workspace().create() as graph:
        yield graph


def found(graph, name, sentence, story, published):
    """Ask a new question that finds one sentence in one page. Return the query and statement."""
    request = graph.create_user_request(f"{name}?")
    query = graph.create_query(request, f"{name}?")
    chance = random.Random(story)
    text = " ".join([sentence, *(f"word{chance.randrange(500)}" for _ in range(200))])
    page = Page(url=f"https://{name}.example/", text=text, published=published)
    document = store_page(graph, page, None)
    statement = graph.create_statement(
        sentence, [graph.create_evidence(document, 0, len(sentence))]
    )
    graph.match_statement(statement, query, 1)
    return query, statement


def merged(graph, *arguments):
    query, statement = found(graph, *arguments)
    merge(graph, PlainMeaning(), [query])
    return statement


def copies(graph):
    names = {source_id(one.url): one.url[8:-9] for one in graph.search_nodes(Source)}
    return {names[one.id]: names[one.copy_of] for one in graph.search_nodes(Source) if one.copy_of}


def duplicates(graph):
    return {one.id: one.duplicate_of for one in graph.search_nodes(Statement) if one.duplicate_of}


def test_a_later_finding_is_linked_to_the_earlier_one_that_it_repeats(graph):
    first = merged(graph, "wire", COST, 1, "2024-05-02")
    merged(graph, "harbour", FERRY, 2, "2024-05-01")
    later = merged(graph, "reprint", COST, 1, "2024-05-03")
    assert copies(graph) == {"reprint": "wire"}
    assert duplicates(graph) == {later: first}


def test_an_original_that_is_found_last_takes_over_the_copies_but_makes_no_chain(graph):
    first = merged(graph, "reprint", COST, 1, "2024-05-03")
    second = merged(graph, "digest", COST, 1, "2024-05-04")
    last = merged(graph, "wire", COST, 1, "2024-05-02")
    assert copies(graph) == {"reprint": "wire", "digest": "wire"}
    assert duplicates(graph) == {second: first, last: first}


def test_what_a_query_does_not_touch_is_not_compared(graph):
    found(graph, "wire", COST, 1, "2024-05-02")
    query, _ = found(graph, "reprint", COST, 1, "2024-05-03")
    merged(graph, "harbour", FERRY, 2, "2024-05-01")
    assert not copies(graph) and not duplicates(graph)
    merge(graph, PlainMeaning(), [query])
    assert len(copies(graph)) == len(duplicates(graph)) == 1


def test_a_section_that_answers_the_query_is_not_taken_for_a_statement(graph):
    first = merged(graph, "wire", COST, 1, "2024-05-02")
    query, later = found(graph, "reprint", COST, 1, "2024-05-03")
    graph.create_report_section("Cost", 1, [Line(COST, (later,))], answers=[query])
    merge(graph, PlainMeaning(), [query])
    assert duplicates(graph) == {later: first}

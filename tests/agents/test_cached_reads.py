"""What is kept between two reads of the graph follows each change that bears on it."""

from datetime import UTC, datetime

import pytest

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.inquiry import stored_pages
from graphresearcher.agents.reporter.gaps import gap_rows
from graphresearcher.agents.searcher.storing import store_page
from graphresearcher.ontology.records import SearchRun
from graphresearcher.store import Line, Workspace
from graphresearcher.store.graph.evidence import source_id
from graphresearcher.store.views.statements import statements_of
from tests.support.reports import COST, state

URL = "https://audit.example/"


@pytest.fixture
def graph():
    with Workspace().create() as graph:
        yield graph


def ask(graph, question):
    request = graph.create_user_request(question)
    return request, graph.create_query(request, question)


def test_a_querys_statements_follow_their_source_their_match_and_a_ruling(graph):
    _, query = ask(graph, "Cost?")
    [statement] = state(graph, URL, COST, title="Draft")

    def seen():
        views = statements_of(graph, query)
        return [(one.quotes[0].title, one.relevance, one.rejected) for one in views]

    assert seen() == []
    graph.match_statement(statement, query, 0.6)
    assert seen() == [("Draft", 0.6, False)]
    graph.update_node(source_id(URL), title="Audit")
    assert seen() == [("Audit", 0.6, False)]
    graph.match_statement(statement, query, 0.9)
    assert seen() == [("Audit", 0.9, False)]
    graph.create_ruling(source_id(URL), "reject")
    assert seen() == [("Audit", 0.9, True)]


def test_stored_pages_follow_their_sources_and_the_users_trust(graph):
    def titles():
        return sorted(page.title for page in stored_pages(graph).values())

    store_page(graph, Page(url=URL, text=COST, title="Draft"), None)
    assert titles() == ["Draft"]
    store_page(graph, Page(url="https://wire.example/", text=COST, title="Wire"), None)
    graph.update_node(source_id(URL), title="Audit")
    assert titles() == ["Audit", "Wire"]
    graph.create_ruling(source_id(URL), "reject")
    assert titles() == ["Wire"]
    graph.create_ruling(source_id(URL), "open")
    assert titles() == ["Audit", "Wire"]


def test_the_gaps_follow_each_request(graph):
    def shortfalls():
        assert gap_rows(graph) == graph.select("report-gaps")
        return [(row["text"], row["shortfall"]) for row in gap_rows(graph)]

    request, query = ask(graph, "Cost?")
    ask(graph, "Length?")
    assert shortfalls() == [("Cost?", "not_searched"), ("Length?", "not_searched")]
    now = datetime.now(UTC)
    search = SearchRun(
        id=graph.mint("search"), backend="local", words="cost", outcome="error", started=now
    )
    graph.add_edge(query, "searched_by", graph.add_node(search))
    graph.mark_query_status(query, "sufficient")
    assert shortfalls()[0] == ("Cost?", "search_failed")
    graph.update_node(search.id, outcome="found")
    assert shortfalls()[0] == ("Cost?", "nothing_found")
    lines = [Line(COST, tuple(state(graph, URL, COST)))]
    graph.create_report_section("Answer", 0, lines, role="answer", request=request)
    assert shortfalls() == [("Length?", "not_searched")]

import threading
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphresearcher.ontology.errors import UsageError
from graphresearcher.ontology.records import (
    Conflict,
    Document,
    Entity,
    Evidence,
    Query,
    ReportSection,
    Ruling,
    Sentence,
    Source,
    Statement,
)
from graphresearcher.ontology.structure import Structure
from graphresearcher.ontology.text import normalise, sha256
from graphresearcher.ontology.values import PartialDate
from graphresearcher.store import GraphError, Line, SparqlError, Workspace
from graphresearcher.store.views.report import report_view
from graphresearcher.store.views.statements import quote, statement_view, statement_views, support


@pytest.fixture
def graph():
    with Workspace().create(fill=lambda new: new.create_user_request("How much?")) as made:
        yield made


@pytest.fixture
def query(graph):
    return graph.create_query(graph.requests()[0].id, "cost")


def say(graph, host, text, query=None, **details):
    document = graph.create_document(graph.create_source(f"https://{host}.example/"), text)
    evidence = graph.create_evidence(document, 0, len(text))
    return graph.create_statement(text, [evidence], query=query, **details)


@pytest.fixture
def disputed(graph, query):
    four, five = say(graph, "a", "It cost 4.", query), say(graph, "b", "It cost 5.", query)
    return graph.create_conflict("Cost", "fact", [("4", [four]), ("5", [five])]), four, five


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.text(st.characters() | st.sampled_from("\"'\\}{\r\n\ud800😀e\u0301"), min_size=1), st.data()
)
def test_a_quote_is_its_documents_text_at_its_offsets(graph, text, data):
    stored = normalise(f"x{text}")
    document = graph.create_document(graph.create_source("https://a.example/"), f"x{text}")
    start = data.draw(st.integers(0, len(stored) - 1))
    end = data.draw(st.integers(start + 1, len(stored)))
    found = quote(graph, graph.create_evidence(document, start, end))
    assert (found.text, found.start, found.end) == (stored[start:end], start, end)
    assert graph.require(document, Document).sha256 == sha256(stored)


@pytest.mark.parametrize("value", [Decimal("1200000000.50"), PartialDate("2020-03"), "2020"])
def test_a_typed_value_comes_back_as_it_went_in(graph, value):
    structure = Structure(value=value, time=PartialDate("2019"), standing="testified", negated=True)
    read = statement_view(graph, say(graph, "a", "Text.", structure=structure)).structure
    assert read == structure and type(read.value) is type(value)


def test_a_repeated_write_changes_nothing(graph, query):
    first = say(graph, "a", "It cost 4.", query, entities=["A", "B"])
    commits = []
    graph.subscribe(commits.append)
    assert say(graph, "a", "It cost 4.", query, entities=["A", "B"]) == first
    assert commits == []


def test_researches_share_sources_and_quotes_but_not_statements(graph):
    with Workspace().create() as other:
        ours, theirs = (statement_view(g, say(g, "a", "It cost 4.")) for g in (graph, other))
    assert ours.quotes == theirs.quotes and ours.id != theirs.id


def test_a_transaction_is_one_commit_or_none(graph, query):
    commits = []
    unsubscribe = graph.subscribe(commits.append)
    with pytest.raises(GraphError, match="not in the graph"), graph.transaction():
        say(graph, "a", "It cost 4.", query)
        graph.add_edge(query, "parentOf", graph.mint("nothing"))
    assert (commits, graph.ids(Source)) == ([], [])
    with graph.transaction():
        statement = say(graph, "a", "It cost 4.", query)
    unsubscribe()
    say(graph, "b", "It cost 5.")
    assert len(commits) == 1 and statement in commits[0].nodes and Evidence in commits[0].classes


def test_wrong_writes_are_refused(graph, query):
    statement = say(graph, "a", "It cost 4.")
    document = graph.search_nodes(Document)[0]
    refused = {
        "takes a Query": lambda: graph.add_edge(query, "parent_of", statement),
        "has no": lambda: graph.add_edge(statement, "parent_of", query),
        "never changes": lambda: graph.upsert_node(replace(document, text="It cost 9.")),
        "It takes: pending": lambda: graph.mark_query_status(query, "finished"),
        "already in the graph": lambda: graph.add_node(document),
        "is a Query": lambda: graph.upsert_node(Entity(id=query, label="x")),
        "not within": lambda: graph.create_evidence(document.id, 5, 99),
        "must rest on a quote": lambda: graph.create_report_section("A", 0, [Line("Unbacked.")]),
        "two sides": lambda: graph.create_conflict("x", "fact", [("4", [statement])] * 2),
    }
    before = graph.reader.version
    for message, write in refused.items():
        with pytest.raises(GraphError, match=message):
            write()
    assert graph.reader.version == before


def test_an_upsert_replaces_values_and_keeps_edges(graph, query):
    stale = graph.require(query, Query)
    child = graph.create_query(graph.requests()[0].id, "depot", parent=query, priority=0.9)
    graph.upsert_node(replace(stale, priority=0.8))
    assert graph.require(query, Query) == replace(stale, priority=0.8, parent_of=(child,))
    assert [one.text for one in graph.get_pending_queries()] == ["depot", "cost"]
    graph.replace_edges(query, "parent_of", [])
    assert graph.parent_of(child) is None


def test_searches_and_subgraphs(graph, query, disputed):
    conflict, four, _ = disputed
    unrelated = say(graph, "c", "Cheese.")
    assert [one.id for one in graph.search_nodes(Statement, "COST 4")] == [four]
    assert {conflict, query} <= {node.id for node in graph.get_subgraph(four)}
    around = {node.id for node in graph.get_query_subgraph(query)}
    assert {conflict, four, statement_view(graph, four).quotes[0].source} <= around
    assert unrelated not in around
    assert [c.id for c in graph.export_report_context().conflicts] == [conflict]


def test_sparql_reads_only_and_its_rows_may_cross_threads(graph, query):
    rows = []
    worker = threading.Thread(
        target=lambda: rows.append(graph.sparql("SELECT ?t { ?q gr:text ?t }"))
    )
    worker.start()
    worker.join()
    assert list(rows[0]) == [{"t": "cost"}]
    with pytest.raises(SparqlError):
        graph.sparql("DELETE WHERE { ?s ?p ?o }")


def test_threads_may_write_at_once(graph, query):
    def write(worker):
        for number in range(10):
            say(
                graph,
                f"w{worker}",
                f"Statement {number}.",
                query,
                entities=["Shared", f"E{worker}"],
            )

    workers = [threading.Thread(target=write, args=(n,)) for n in range(4)]
    for step in ("start", "join"):
        for worker in workers:
            getattr(worker, step)()
    assert len(graph.linking(Statement, "answers", query)) == 40
    assert len(graph.search_nodes(Entity, label="Shared")[0].related_to) == 4


def test_copies_and_one_speaker_count_once(graph):
    told = [say(graph, host, f"Told in {host}.", speaker="Ada Marsh") for host in "ab"]
    assert str(support(statement_views(graph, told))) == "2 outlets, 1 witness"
    printed = statement_views(graph, [say(graph, host, f"Printed in {host}.") for host in "cd"])
    assert str(support(printed)) == "2 independent sources"
    graph.add_edge(printed[1].quotes[0].source, "copyOf", printed[0].quotes[0].source)
    assert str(support(statement_views(graph, [one.id for one in printed]))) == "1 source, 1 copy"


def test_rulings_only_append_and_undo_in_order(graph, disputed):
    conflict, four, five = disputed
    graph.create_ruling(conflict, "prefer", side=1)
    graph.create_ruling(conflict, "neither")
    seen = [set(graph.rejected())]
    for step in ("undo", "undo", "redo", "redo", "undo"):
        getattr(graph, f"{step}_ruling")()
        seen.append(set(graph.rejected()))
    assert seen == [{four, five}, {five}, set(), {five}, {four, five}, {five}]
    graph.create_ruling(conflict, "both")
    assert graph.redo_ruling() is None
    assert len(graph.ids(Ruling)) == 8
    with pytest.raises(UsageError, match="1 to 2"):
        graph.create_ruling(conflict, "prefer", side=3)


def test_two_rulings_in_one_transaction_leave_one_in_force(graph, disputed):
    (conflict,) = graph.ids(Conflict)
    with graph.transaction():
        graph.create_ruling(conflict, "both")
        graph.create_ruling(conflict, "neither")
    assert [row["verdict"] for row in graph.select("current-rulings")] == ["neither"]


def test_an_agent_neither_rejects_nor_overrules(graph, disputed):
    conflict, _, five = disputed
    graph.create_ruling(conflict, "neither", author="agent")
    assert not graph.rejected()
    graph.create_ruling(conflict, "prefer", side=1)
    graph.create_ruling(conflict, "prefer", side=2, author="agent")
    assert set(graph.rejected()) == {five}


def test_a_conflict_keeps_its_id_and_sides_when_members_join(graph, query, disputed):
    conflict, _, five = disputed
    graph.create_ruling(conflict, "prefer", side=1)
    again, six = say(graph, "c", "The bill was 5.", query), say(graph, "d", "It cost 6.", query)
    assert graph.extend_conflict(conflict, [("6", [six]), ("five", [five, again])])
    assert [(s.position, s.label) for s in graph.sides(conflict)] == [(1, "4"), (2, "5"), (3, "6")]
    assert set(graph.rejected()) == {five, again}  # Nobody has ruled on the third side.


def test_a_rejection_takes_twins_along_and_a_distrust_does_not(graph):
    first, twin = say(graph, "a", "It cost 4."), say(graph, "b", "The cost was 4.")
    graph.add_edge(twin, "duplicateOf", first)
    graph.create_ruling(statement_view(graph, first).quotes[0].source, "reject")
    assert set(graph.rejected()) == {first}
    graph.undo_ruling()
    graph.create_ruling(twin, "reject")
    assert set(graph.rejected()) == {first, twin}


def test_a_ruling_takes_a_sentence_out_of_the_report_at_once(graph, disputed):
    conflict, four, five = disputed
    first = graph.create_report_section("A", 0, [Line("Old.", (four,))])
    second = graph.create_report_section("A", 0, [Line("Five.", (five,)), Line("Four.", (four,))])
    assert graph.require(second, ReportSection).revises == first
    (section,) = report_view(graph).sections
    assert [(s.citations[0].number, s.contested) for s in section.sentences] == [
        (1, True),
        (2, True),
    ]
    graph.create_ruling(conflict, "prefer", side=1)
    (section,) = report_view(graph).sections
    assert section.stale
    assert [(s.text, s.citations[0].number) for s in section.sentences] == [("Four.", 1)]


def test_evidence_can_be_bound_to_a_section(graph):
    evidence = statement_view(graph, say(graph, "a", "It cost 4.")).quotes[0].id
    section = graph.create_report_section("A", 0, [Line("A note.", kind="process")])
    graph.bind_evidence_to_section(section, evidence)
    assert graph.require(section, ReportSection).uses == (evidence,)


def test_nodes_are_found_by_a_field_called_kind(graph):
    graph.create_report_section("Gaps", 0, [Line("Nothing was found.", kind="process")])
    assert len(graph.search_nodes(Sentence, kind="process")) == 1
    assert graph.search_nodes(Sentence, kind="finding") == []

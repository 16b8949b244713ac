import pytest
from pyoxigraph import Store

from graphresearcher.store import SparqlError
from graphresearcher.store.sandbox.guard import InvalidQueryError, check_query
from graphresearcher.store.sparql.runner import run_query
from tests.support.linked import listener, rows

COUNT = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
CALLS = [
    "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
    "ASK { sErViCe # a comment\n SILENT <URL> { ?s ?p ?o } }",
    "ASK { SERVICESILENT<URL>{ ?s ?p ?o } }",
    "ASK { ?s ?p 1SERVICE<URL>{ ?a ?b ?c } }",
    "PREFIX : <URL> ASK { SERVICE: { ?s ?p ?o } }",
    "ASK { VALUES ?to { <URL> } SERVICE ?to { ?s ?p ?o } }",
    "CONSTRUCT { ?s ?p ?o } { FILTER EXISTS { { SELECT * { SERVICE <URL> { ?s ?p ?o } } } } }",
    r"ASK { \u0053ERVICE <URL> { ?s ?p ?o } }",
    r"ASK { SER\u0056ICE <URL> { ?s ?p ?o } }",
    "ASK { ſERVICE <URL> { ?s ?p ?o } }",
    "LOAD <URL>",
]


def test_unguarded_oxigraph_does_call_the_listener():
    with listener() as server:
        Store().query(CALLS[2].replace("URL", server.url))
    assert server.requests


@pytest.mark.parametrize("call", CALLS)
def test_no_spelling_of_service_reaches_the_network(known, call):
    with listener() as server:
        text = call.replace("URL", server.url)
        with pytest.raises(InvalidQueryError):
            run_query(known, None, text)
        with known.read() as graph, pytest.raises(InvalidQueryError):
            graph.sparql(text)
    assert server.requests == []


@pytest.mark.parametrize("call", CALLS[:7])
def test_the_refusal_names_service(call):
    with pytest.raises(InvalidQueryError, match="SERVICE is refused"):
        check_query(call.replace("URL", "urn:elsewhere"))


def test_from_fetches_nothing(known):
    with listener() as server:
        assert rows(f"SELECT ?s FROM <{server.url}> {{ ?s ?p ?o }}", workspace=known) == []
    assert server.requests == []


def test_the_word_service_is_fine_elsewhere(known):
    text = """PREFIX service: <urn:service:>  # SERVICE <urn:x> {}
        SELECT ?service ?SERVICE { BIND ("a SERVICE" AS ?service) BIND (service:a AS ?SERVICE) }"""
    assert rows(text, workspace=known) == [("a SERVICE", "urn:service:a")]


@pytest.mark.parametrize(
    "update",
    [
        "DELETE WHERE { ?s ?p ?o }",
        "# tidy up\nPREFIX a: <urn:a#>\ninsert data { a:a a:b a:c }",
        "DROP ALL",
    ],
)
def test_updates_are_refused_and_change_nothing(known, update):
    before = rows(COUNT, workspace=known)
    with pytest.raises(InvalidQueryError, match="Updates are refused"):
        run_query(known, None, update)
    assert rows(COUNT, workspace=known) == before


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("SELEKT ?s {}", 1, 1, "near SELEKT"),
        ("SELECT ?s {\n  ?s foo:bar ?o\n}", 2, 6, "prefix foo: is not declared"),
        ("SELECT ?s {\n  ?s gr:text “桥” .\n  ?s ?p ?o }", 2, 14, "near “桥”"),
        ("SELECT ?s { ?s ?p ?o", 1, 21, "ends too early"),
        ("  ", 1, 1, "no query"),
    ],
)
def test_a_syntax_error_has_its_place(known, text, line, column, words):
    with pytest.raises(InvalidQueryError, match=words) as raised:
        run_query(known, None, text)
    assert (raised.value.line, raised.value.column) == (line, column)


def test_a_query_that_crashes_oxigraph_ends_only_its_own_process(known):
    with pytest.raises(SparqlError, match="unharmed"):
        run_query(known, None, "ASK " + "{" * 40_000 + "}" * 40_000)
    assert rows("ASK {}", workspace=known) == ["true"]

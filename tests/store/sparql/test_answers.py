import csv
import io

import pytest
import rdflib
from rdflib.compare import isomorphic
from rdflib.query import Result

from graphresearcher.ontology.errors import UsageError
from graphresearcher.store.sparql.answers import serialise
from graphresearcher.store.sparql.runner import run_query
from graphresearcher.store.sparql.table import table

SOURCES = """SELECT ?url ?published ?text {
  ?source gr:url ?url ; gr:hasDocument/gr:text ?text OPTIONAL { ?source gr:published ?published }
} ORDER BY ?url"""


def by_rdflib(workspace, text):
    with workspace.read() as graph:
        return graph.to_rdflib().query(text)


def parsed(answer, format):
    return Result.parse(io.BytesIO(serialise(answer, format).encode()), format=format)


@pytest.mark.parametrize("format", ["json", "xml", "tsv"])
def test_select_reads_back_as_rdflib_answers_it(known, format):
    expected = list(by_rdflib(known, SOURCES))
    assert len(expected) == 5
    assert list(parsed(run_query(known, None, SOURCES), format)) == expected


@pytest.mark.parametrize(("kind", "expected"), [("Conflict", True), ("DraftClaim", False)])
def test_ask(known, kind, expected):
    answer = run_query(known, None, f"ASK {{ ?node a gr:{kind} }}")
    assert parsed(answer, "json").askAnswer is parsed(answer, "xml").askAnswer is expected
    for format in ("table", "csv", "tsv"):
        assert serialise(answer, format).split()[-1] == str(expected).lower()


@pytest.mark.parametrize(
    "text",
    [
        "CONSTRUCT { [] rdfs:label ?text } { ?document a gr:Document ; gr:text ?text }",
        "DESCRIBE ?document { ?document a gr:Document }",
    ],
)
def test_a_graph_reads_back_in_every_format(known, text):
    answer, expected = run_query(known, None, text), by_rdflib(known, text).graph
    assert len(answer.rows) == len(expected) >= 5
    for format, name in {
        "turtle": "ttl",
        "ntriples": "nt",
        "json": "json-ld",
        "xml": "xml",
    }.items():
        found = rdflib.Graph().parse(data=serialise(answer, format), format=name)
        assert isomorphic(found, expected), format
    assert len(parsed(answer, "tsv")) == len(expected)


def test_only_a_graph_is_turtle(known):
    with pytest.raises(UsageError, match="CONSTRUCT"):
        serialise(run_query(known, None, "ASK {}"), "turtle")


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers(known):
    values = r'"=1+1" "+A1" "-2+3" "@SUM(1)" " =1" "\t1" "\r=1" "\u0000=1" "＝1" -5 "a,\"b\"\nc"'
    answer = run_query(known, None, f"SELECT ?cell {{ VALUES ?cell {{ {values} }} }}")
    cells = [cell for (cell,) in csv.reader(io.StringIO(serialise(answer, "csv"), newline=""))]
    assert cells == [
        *("cell", "'=1+1", "'+A1", "'-2+3", "'@SUM(1)", "' =1", "'\t1", "'\n=1", "'=1", "'＝1"),
        *("-5", 'a,"b"\nc'),
    ]


def test_a_table_shortens_names_and_holds_no_control_character(known):
    text = r'SELECT * { VALUES (?a ?b ?c) { (gr:Query <urn:uuid:12345678-9> "x\u001b[2Jy\nz") } }'
    last = serialise(run_query(known, None, text), "table").splitlines()[-1]
    assert last == "gr:Query  12345678  xy z"


def test_a_table_wraps_to_the_width_and_loses_no_word():
    words = [f"word{number}" for number in range(30)]
    lines = table(["text", "wide"], [[" ".join(words), "桥" * 30]], 40).splitlines()
    assert max(len(line) + line.count("桥") for line in lines) <= 40
    assert [word for word in " ".join(lines).split() if "word" in word] == words
    assert "".join(lines).count("桥") == 30

import json
import random

import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pyld import jsonld
from pyoxigraph import Literal, NamedNode, RdfFormat, Store, Triple, parse

from graphresearcher.store import GraphManager, Workspace
from graphresearcher.store.formats.export import export
from graphresearcher.store.formats.jsonld import write_jsonld
from graphresearcher.store.formats.turtle import write_ntriples, write_turtle
from tests.support.linked import AWKWARD, written

PARSERS = {"turtle": "turtle", "jsonld": "json-ld", "ntriples": "nt"}
WRITERS = {"turtle": write_turtle, "jsonld": write_jsonld, "ntriples": write_ntriples}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("export"))
    written(workspace=workspace)
    with workspace.read() as graph:
        yield graph


def by_pyld(document):
    def refuse(url, options):
        raise AssertionError(f"It fetched {url}")

    options = {"format": "application/n-quads", "documentLoader": refuse}
    return {quad.triple for quad in parse(jsonld.to_rdf(document, options), RdfFormat.N_QUADS)}


@pytest.mark.parametrize("format", PARSERS)
def test_rdflib_reads_the_same_graph(graph, format):
    """Without blank nodes, two graphs are isomorphic when they are equal."""
    read = set(rdflib.Graph().parse(data=export(graph, format), format=PARSERS[format]))
    assert read == set(graph.to_rdflib())
    assert len(read) == len(graph.reader.store)
    assert any(str(value).endswith(AWKWARD) for *_, value in read)


def test_pyld_reads_the_same_graph(graph):
    stored = {quad.triple for quad in graph.reader.match(None, None, None)}
    assert by_pyld(json.loads(export(graph, "jsonld"))) == stored


@pytest.mark.parametrize("format", PARSERS)
def test_the_same_graph_gives_the_same_bytes(graph, format):
    quads = graph.reader.match(None, None, None)
    random.Random(1).shuffle(quads)
    other = Store()
    other.extend(quads)
    assert export(GraphManager(other, graph.id), format) == export(graph, format)


def test_it_is_readable(graph):
    turtle = export(graph)
    assert turtle.index("# UserRequest") < turtle.index("# Sentence") < turtle.index("# Document")
    assert '    gr:question "What did the bridge cost?" ;\n' in turtle
    nodes = json.loads(export(graph, "jsonld"))["@graph"]
    assert nodes[1]["@type"] == ["UserRequest", "prov:Entity"]
    assert (nodes[1]["question"], nodes[1]["planned"]) == ("What did the bridge cost?", True)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from("\\\"'\n\r>")))
@example('line\nends in \\"')
def test_any_text_survives(text):
    triple = Triple(NamedNode("urn:a"), NamedNode("https://schema.org/text"), Literal(text))
    for format, write in WRITERS.items():
        read = rdflib.Graph().parse(data=write([triple]), format=PARSERS[format])
        assert [str(value) for value in read.objects()] == [text], format

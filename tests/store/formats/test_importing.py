import json
import re

import pytest
import rdflib

from graphresearcher.ontology.errors import GraphResearcherError, UsageError
from graphresearcher.store import Workspace
from graphresearcher.store.formats.export import export
from graphresearcher.store.formats.importing import import_research
from graphresearcher.store.reports import render
from tests.support.linked import listener, written


@pytest.fixture(scope="module")
def sent(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("sender"))
    stage = written(workspace=workspace)
    with workspace.open() as graph:
        graph.create_ruling(stage.conflict, "neither")
        graph.create_ruling(stage.conflict, "prefer", side=1, note="Audited.")
        graph.update_node(f"urn:uuid:{graph.id}", name="bridge")
    with workspace.read() as graph:
        yield graph


@pytest.fixture
def receive(tmp_path):
    def run(content, name=None):
        path = tmp_path / "received.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_research(Workspace(), path, name)

    return run


@pytest.fixture
def refused(receive, home):
    def check(content, words):
        with pytest.raises(GraphResearcherError, match=words):
            receive(content)
        assert not [path for path in home.rglob("*") if path.is_file()]

    return check


def reserialised(graph, format):
    return graph.to_rdflib().serialize(format=format)


FORMS = {
    "turtle": export,
    "jsonld": lambda graph: export(graph, "jsonld"),
    "ntriples": lambda graph: export(graph, "ntriples"),
    "saved by Notepad": lambda graph: export(graph).replace("\n", "\r\n").encode("utf-8-sig"),
    "redirected by PowerShell": lambda graph: export(graph, "jsonld").encode("utf-16"),
    "rdflib's N-Triples": lambda graph: reserialised(graph, "nt"),
    "rdflib's expanded JSON-LD": lambda graph: reserialised(graph, "json-ld"),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_report_the_rulings_and_the_bytes_are_the_same(sent, receive, form):
    imported = receive(FORMS[form](sent))
    assert (imported.summary.id, imported.notes, imported.failures) == (sent.id, (), ())
    with Workspace().open() as graph:
        assert export(graph) == export(sent)
        assert render(graph, "md") == render(sent, "md")
        assert json.loads(render(graph, "json"))["conflicts"][0]["ruling"]["note"] == "Audited."
        assert graph.undo_ruling().verdict == "neither"


def test_a_research_that_is_here_is_not_replaced(sent, receive):
    receive(export(sent))
    with pytest.raises(UsageError, match="already here"):
        receive(export(sent).replace("Audited.", "Forged."))
    with Workspace().read() as graph:
        assert export(graph) == export(sent)


def test_a_name_that_is_taken_gets_a_number(sent, receive):
    Workspace().create("bridge").close()
    imported = receive(export(sent))
    assert imported.summary.name == "bridge-2" and "bridge-2" in imported.notes[0]


def test_control_characters_are_removed(sent, receive):
    imported = receive(export(sent).replace("What did the", r"What\u001b[2J did\u202e the"))
    assert imported.summary.question == "What did the bridge cost?"
    assert imported.notes == ("Control characters were removed from 1 text.",)


def test_a_tampered_file_comes_with_its_failures(sent, receive):
    assert {one.check for one in receive(export(sent).replace("First.", "Furst.")).failures} == {
        "hash"
    }


@pytest.mark.parametrize("format", ["turtle", "jsonld", "ntriples"])
@pytest.mark.parametrize("damage", [b"} oops", b"\xff"])
def test_a_broken_file_is_refused_with_its_line(sent, refused, format, damage):
    lines = export(sent, format).encode().split(b"\n")
    lines.insert(200, b"?" + damage)
    refused(b"\n".join(lines), r"received\.txt, line 201: ")


def test_a_file_cut_off_between_two_nodes_is_refused(sent, refused):
    refused(export(sent).partition("# Document")[0], "incomplete or damaged")


@pytest.mark.parametrize(
    "context", ['"URL"', '["URL"]', '{"@version": 1.1, "@import": "URL"}', '[{}, "URL"]']
)
def test_a_remote_context_is_not_fetched(refused, context):
    with listener(200, '{"@context": {}}') as server:
        text = f'{{\n"@context": {context.replace("URL", server.url)}, "@id": "urn:a"}}'
        refused(text, "line 2: A remote context is never fetched")
    assert server.requests == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "0 gr:Research nodes"),
        ("<urn:a> <urn:b> <urn:c> .", "0 gr:Research nodes"),
        ('{"id": "a result, not an export"}', "0 gr:Research nodes"),
        ("<urn:a> <urn:b> [] .", "no blank nodes"),
        ("<urn:g> { <urn:a> <urn:b> <urn:c> }", "no named graphs"),
        ("<!doctype html><title>The viewer</title>", "HTML and XML"),
        ("[" * 100_000, "nests too deep"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_research_is_refused(refused, content, words):
    refused(content, words)


@pytest.mark.parametrize(
    ("pattern", "replacement", "words"),
    [
        (r"gr:formatVersion \d+", "gr:formatVersion 99", "Upgrade"),
        ("a gr:Run,", "a gr:Research,", "2 gr:Research nodes"),
        ("<urn:uuid:(.*)> a gr:Research", r"<file:///../\1> a gr:Research", "must start with"),
        ("a gr:Run,", "a gr:Run, gr:Query,", "is also a"),
        ("a gr:Side,", "a", "no class that can"),
        ("gr:question", "rdfs:label", "has no gr:question"),
        ("gr:question", 'gr:question "Two?",', "more than one gr:question"),
        ('gr:status "blocked"', 'gr:status "asleep"', "cannot have “asleep” .* as gr:status"),
        ("oa:start 9", 'oa:start "9"', "cannot have “9” .xsd:string. as oa:start"),
        ("gr:quality 0.9", "gr:quality 90", "cannot have “90” .* as gr:quality"),
        ('"2024-05-02"', '"2024-13-45"', "as gr:published"),
        ("gr:round 2", 'gr:tokensByAgent "{\\"a\\": []}"^^rdf:JSON', "as gr:tokensByAgent"),
        ("oa:hasSource <.*?>", "oa:hasSource <urn:gone>", "which is no Document"),
        ("(<.*>)( a gr:Query,.*)", r"\1\2 gr:parentOf \1 ;", "leads back"),
        (r"(gr:hasSide <.*>),\s+<.*>", r"\1", "two sides or more"),
        ("gr:member", "rdfs:seeAlso", "has no gr:member"),
        ('gr:verdict "neither"', 'gr:verdict "reject"', "does not fit its target"),
        ("gr:prefers", "rdfs:seeAlso", "does not fit its target"),
    ],
)
def test_valid_rdf_that_is_malformed_as_a_research_is_refused(
    sent, refused, pattern, replacement, words
):
    text, changes = re.subn(pattern, replacement, export(sent), count=1)
    assert changes and len(rdflib.Graph().parse(data=text))
    refused(text, words)


def test_a_text_that_is_no_graph_is_told_what_to_give(refused):
    refused(
        b"# Draft\n\n- It cost 4 million.\n", "line 3: This is not valid Turtle: .* Give a file"
    )

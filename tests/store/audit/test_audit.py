import re

import pytest

from graphresearcher.ontology.records import DraftClaim
from graphresearcher.ontology.text import sha256
from graphresearcher.store import Line, Workspace
from graphresearcher.store.audit import audit, content_failures
from graphresearcher.store.formats.export import export
from graphresearcher.store.formats.reading import read_graph
from tests.support.linked import HIGH, OPENED, written

TEXT = f"😀 First. {HIGH} Last."
EDITED = TEXT.replace("Last", "Lost")


@pytest.fixture(scope="module")
def turtle(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("audited"))
    written(workspace=workspace)
    with workspace.read() as graph:
        return export(graph)


@pytest.fixture
def read(tmp_path):
    def run(text):
        (tmp_path / "file.ttl").write_text(text, encoding="utf-8")
        return read_graph(tmp_path / "file.ttl").graph

    return run


def test_an_untouched_export_passes(turtle, read):
    assert audit(read(turtle)) == []


TAMPERING = {
    "a letter of a document": ({"Last": "Lost"}, "hash", "audit.example"),
    "a hash": ({sha256(TEXT): sha256("")}, "hash", "SHA-256"),
    "a document with its hash": (
        {"Last": "Lost", sha256(TEXT): sha256(EDITED)},
        "altered",
        "The text of https://audit.example",
    ),
    "the same, passed off as imported": (
        {"Last": "Lost", f'{sha256(TEXT)}"': f'{sha256(EDITED)}" ; dcterms:identifier "old"'},
        "altered",
        "The text of",
    ),
    "a letter of a quote": ({'exact "It opened': 'exact "It opered'}, "quote", "opered"),
    "an offset": ({"oa:start 9 ": "oa:start 10 "}, "quote", "but 10:38"),
    "an offset beyond the text": ({"oa:end 38 ": "oa:end 3800 "}, "quote", "cannot be at"),
    "a quote cut short, with its offsets": (
        {f'exact "{OPENED}"': f'exact "{OPENED[:-1]}"', "oa:end 61 ": "oa:end 60 "},
        "altered",
        "The place of the quote",
    ),
    "an address": ({"audit.example": "audlt.example"}, "altered", "audlt.example"),
    "a source's document": ({"gr:hasDocument": "rdfs:seeAlso"}, "reference", "no source"),
    "whose statement it is": ({"gr:extractedStatement": "rdfs:seeAlso"}, "quote", "another"),
    "a statement": (
        {'The toll is four euros." ;\n    gr:time': 'No." ; gr:time'},
        "altered",
        "No.",
    ),
    "a word of the report": ({"alleges": "proves"}, "altered", "Brandvold proves"),
    "a figure of the report": ({"opened in 2023": "opened in 2021"}, "figure", "has 2021"),
    "a quotation in the report": (
        {f'{HIGH}" ;\n    gr:position': 'The bridge lost €412 million." ; gr:position'},
        "quote",
        "no quote says",
    ),
    "a finding passed off as a note": ({'"finding"': '"process"'}, "altered", "The sentence"),
    "the citations": ({"gr:uses": "rdfs:seeAlso"}, "citation", "cites no quote"),
    "the disclosure": ({"gr:discloses": "rdfs:seeAlso"}, "conflict", "The cost"),
    "the disclosure, and the statements' edges to the conflict": (
        {"gr:discloses": "rdfs:seeAlso", "gr:hasConflict": "rdfs:seeAlso"},
        "conflict",
        "The cost",
    ),
}


@pytest.mark.parametrize("kind", TAMPERING)
def test_tampering_is_named(turtle, read, kind):
    edits, check, words = TAMPERING[kind]
    for old, new in edits.items():
        assert old in turtle
        turtle = turtle.replace(old, new)
    failures = content_failures(read(turtle))
    assert any(one.check == check and words in one.message for one in failures), failures


def test_one_character_fails_it_in_each_place_that_holds_the_words(turtle, read):
    places = [found.start() for found in re.finditer("bridge cost €", turtle)]
    assert len(places) == 8  # Two each of sentence, statement, quote and document.
    for place in places:
        assert content_failures(read(f"{turtle[:place]}f{turtle[place + 1 :]}"))


def test_the_shapes_are_checked(turtle, read):
    failures = audit(read(turtle.replace("gr:relevance 0.3", "gr:relevance 1.5")))
    assert [str(one) for one in failures if one.check == "SHACL" and "gr:relevance" in one.message]


def test_a_malformed_graph_is_reported_without_reading_it(turtle, read):
    failures = audit(read(turtle.replace("oa:exact", "rdfs:label")))
    assert {failure.check for failure in failures} == {"structure", "SHACL"}


def test_a_verdict_on_a_draft_needs_a_quote():
    stage = written()
    with Workspace().open() as graph:
        values = {"text": "It fell.", "request": stage.request, "start": 0, "end": 8}
        graph.add_node(DraftClaim(id=graph.mint("claim"), verdict="contradicted", **values))
        assert [failure.check for failure in content_failures(graph)] == ["citation"]


def test_revising_and_restoring_a_section_is_no_tampering():
    stage = written()
    with Workspace().open() as graph:
        earlier = graph.sections()[0]
        graph.create_report_section("Answer", 0, [Line("There is  a toll.", (stage.toll,))])
        graph.restore_section(earlier, graph.sections()[0])
        assert content_failures(graph) == []

import json

import pytest

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.ontology.errors import GraphResearcherError
from graphresearcher.ontology.records import Statement
from graphresearcher.store import Workspace
from graphresearcher.store.audit import audit
from graphresearcher.store.formats.export import export
from graphresearcher.store.formats.importing import import_research
from graphresearcher.store.reports import render
from tests.support.pilot import using

MARKER = {"type": "_graphresearcher", "source": "graph-researcher"}
NODES = {
    "r1": {"type": "user_request", "request": "Why is the ferry late?", "language": "English"},
    "q1": {"type": "query", "text": "ferry delays", "status": "completed", "priority": 0.8},
    "q2": {"type": "query", "text": "ferry engines", "priority": "high"},
    "run": {"type": "search_run", "query_id": "q1"},
    "s1": {"type": "source", "url": "https://ferry.example/a b", "publication_date": "2024-03"},
    "s2": {"type": "source", "url": "https://ferry.example/a b", "title": "Again"},
    "d1": {"type": "document", "summary": "An engine failed.", "source_id": "s1"},
    "e1": {"type": "evidence", "claim": "An engine failed.", "metadata": {"raw": "a\x1b[2Jb"}},
    "c1": {"type": "conflict", "description": "Engine or tide", "conflict_type": "odd"},
    "x1": {"type": "hunch", "content": "Perhaps the tide."},
    "r2": {"type": "user_request", "request": "渡轮为什么晚点？"},
    "q3": {"type": "query", "text": "渡轮"},
    "p1": {"type": "report_section", "title": "Causes", "content": "## Why\n- **Engine** [1]"},
}
EDGES = [
    ("r1", "has_query", "q1"),
    ("r1", "has_query", "q1"),  # Repeated.
    ("q1", "has_query", "q2"),  # Between other classes.
    ("q2", "parent_of", "q1"),  # A circle.
    ("s1", "found_source", "run"),  # The other way.
    ("q2", "found_source", "s2"),  # Without a search.
    ("d1", "extracted_statement", "e1"),
    ("e1", "has_conflict", "c1"),
    ("p1", "uses", "e1"),
    ("p1", "uses", "s1"),  # It has no place.
    ("p1", "uses", "ghost"),  # Dangling.
]


def lines(nodes=NODES, edges=EDGES):
    objects = [
        MARKER,
        *({"kind": "node", "id": old, **fields} for old, fields in nodes.items()),
        *({"kind": "edge", "source": s, "type": name, "target": t} for s, name, t in edges),
    ]
    return [json.dumps(one, ensure_ascii=False) for one in objects]


def receive(tmp_path, text):
    path = tmp_path / "graph.jsonl"
    path.write_text("\n".join(text) + "\n", encoding="utf-8")
    return import_research(Workspace(), path)


@pytest.fixture
def imported(tmp_path):
    return receive(tmp_path, lines())


@pytest.fixture
def old(imported):
    with Workspace().read() as graph:
        return {node.identifier: node for node in graph.search_nodes() if node.identifier}


def test_every_node_is_kept_with_what_has_no_place(old):
    assert old.keys() == NODES.keys()
    assert isinstance(old["e1"], Statement) and old["e1"].unverified
    assert (old["q1"].status, old["q1"].priority, old["s1"].published) == (
        "sufficient",
        0.8,
        "2024-03",
    )
    assert json.loads(old["e1"].legacy) == {"metadata": {"raw": "a\x1b[2Jb"}}
    assert json.loads(old["q2"].legacy)["priority"] == "high"
    assert (old["x1"].text, json.loads(old["x1"].legacy)) == (
        "Perhaps the tide.",
        {"type": "hunch"},
    )


def test_edges_are_put_right(old):
    assert {*old["r1"].has_query} == {old["q1"].id, old["q2"].id}
    assert old["r2"].has_query == (old["q3"].id,)
    assert (old["q1"].parent_of, old["q2"].parent_of) == ((old["q2"].id,), ())
    assert old["run"].found_source == (old["s1"].id,)
    assert old["s1"].has_document == (old["d1"].id,)
    assert old["s2"].copy_of == old["s1"].id
    assert old["e1"].answers == (old["q1"].id,)


def test_what_could_not_be_linked_is_reported_and_kept(imported, old):
    assert [note.partition(": ")[2] for note in imported.notes] == [
        "1 parent_of edge from Query to Query.",
        "1 uses edge from ReportSection to Source.",
        "1 uses edge from ReportSection to no node (missing: ghost).",
        "1 query.",
    ]
    assert [edge["target"] for edge in json.loads(old["p1"].legacy)["_edges"]] == ["s1", "ghost"]


@pytest.mark.parametrize("nodes", [NODES, {"q": NODES["q1"]}], ids=["whole", "without a request"])
def test_it_passes_shacl_but_cannot_be_verified(tmp_path, nodes):
    receive(tmp_path, lines(nodes))
    with Workspace().read() as graph:
        (failure,) = audit(graph)
    assert failure.check == "legacy" and "cannot be verified" in failure.message


def test_its_report_asserts_nothing_and_survives_an_export(imported, tmp_path):
    with Workspace().read() as graph:
        report, turtle = render(graph, "md"), export(graph)
        result = json.loads(render(graph, "json"))
    assert "cannot be verified" in report and "Engine" in report
    assert {s["kind"] for one in result["sections"] for s in one["sentences"]} == {"process"}
    (tmp_path / "again.ttl").write_text(turtle, encoding="utf-8")
    import_research(other := Workspace(tmp_path / "other"), tmp_path / "again.ttl")
    with other.read() as graph:
        assert export(graph) == turtle


async def test_it_opens_in_the_app(imported):
    with Session.open(load_settings()) as session:
        async with using(session) as user:
            await user.press("1")
            await user.sees("ferry delays")
            await user.press("2")
            await user.sees("Engine or tide")
            await user.press("3")
            await user.sees("Causes")
            await user.press("5")
            await user.sees("Again")


def test_the_same_file_is_noticed(imported, tmp_path):
    with pytest.raises(GraphResearcherError, match="already here"):
        receive(tmp_path, lines())


@pytest.mark.parametrize("line", ['{"kind": "node", "id": "cut', "[]", '{"kind": "node"}', "{}"])
def test_a_broken_line_is_named(tmp_path, home, line):
    with pytest.raises(GraphResearcherError, match="line 4: "):
        receive(tmp_path, [*lines()[:3], line, *lines()[3:]])
    assert not home.exists()

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphresearcher.store import Workspace
from graphresearcher.store.queries import saved_query
from graphresearcher.store.sandbox.process import QueryStoppedError
from graphresearcher.store.sparql import everything
from graphresearcher.store.sparql.runner import run_query
from tests.support.linked import rows, written


def small(question, *names):
    def script(stage):
        for name in names:
            stage.source(name, name, None, None, 0.5, f"The secret of {name}.")

    return written(script, question)


@pytest.fixture
def both():
    return small("First?", "shared", "one"), small("Second?", "shared", "two")


def titles(**options):
    return rows("SELECT ?title { ?s gr:title ?title } ORDER BY ?title", everything=True, **options)


def assert_is_the_union():
    workspace, expected = Workspace(), set()
    for summary in workspace.list_researches():
        with workspace.read(summary.id) as graph:
            own = {tuple(quad.triple) for quad in graph.reader.match(None, None, None)}
        named = f"SELECT ?s ?p ?o {{ GRAPH <urn:uuid:{summary.id}> {{ ?s ?p ?o }} }}"
        assert set(run_query(workspace, None, named, everything=True).rows) == own
        expected |= own
    found = run_query(workspace, None, "SELECT ?s ?p ?o { ?s ?p ?o }", everything=True).rows
    assert set(found) == expected and len(found) == len(expected)


def test_an_empty_workspace_has_no_rows():
    assert titles() == []


def test_each_research_is_a_graph_and_what_they_share_is_one_row(both):
    assert titles() == ["one", "shared", "two"]
    shared = rows(saved_query("shared-sources"), "url", "researches", everything=True)
    assert shared == [("https://shared.example/story", "2")]
    assert_is_the_union()


def test_a_triple_leaves_the_union_with_the_last_research_that_holds_it(both):
    titles()
    for stage, expected in zip(both, (["new", "one", "shared"], ["new", "one"]), strict=True):
        with Workspace().open(stage.graph.id) as graph:
            graph.update_node(stage.sources["shared"], title="new")
        assert titles() == [*expected, "two"]
    small("Third?", "shared", "three")
    assert_is_the_union()


def test_a_deleted_research_leaves_the_union_and_the_disk(both, home):
    def on_disk():
        files = [path for path in (home / everything.FOLDER).rglob("*") if path.is_file()]
        return any(b"The secret of one" in path.read_bytes() for path in files)

    first, _ = both
    with Workspace().open(first.graph.id) as graph:
        titles()
        graph.create_document(first.sources["one"], "The secret of one, told again at length.")
    titles()
    assert on_disk()
    Workspace().delete(first.graph.id)
    assert titles() == ["shared", "two"]
    assert not on_disk()


def test_only_changed_researches_are_read_again(both, monkeypatch):
    titles()
    read, original = [], Workspace.read
    monkeypatch.setattr(Workspace, "read", lambda *given: read.append(given[1]) or original(*given))
    titles()
    third = small("Third?", "three")
    assert "three" in titles()
    assert read == [third.graph.id]


@pytest.mark.parametrize("part", ["", "store", "snapshots", "versions.json", "store/CURRENT"])
def test_losing_any_part_of_the_derived_store_loses_nothing(both, home, part):
    titles()
    path = home / everything.FOLDER / part
    shutil.rmtree(path) if path.is_dir() else path.write_text("broken")
    small("Third?", "three")
    assert titles() == ["one", "shared", "three", "two"]


@pytest.mark.parametrize("built", [False, True])
def test_a_cancelled_update_is_finished_by_the_next_query(both, monkeypatch, built):
    if built:
        titles()
    small("Third?", "three")
    small("Fourth?", "four")
    cancel, notes = threading.Event(), []
    monkeypatch.setattr(everything, "_QUIET", 1)
    with pytest.raises(QueryStoppedError):
        titles(cancel=cancel, tell=lambda note: (notes.append(note), cancel.set()))
    assert f"{2 if built else 4} researches" in notes[0]
    assert_is_the_union()


def test_queries_at_once_agree(both):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: titles(), range(3))) == [["one", "shared", "two"]] * 3


def test_an_address_that_is_only_a_row_of_a_grid_is_no_shared_source(both):
    with Workspace().open(both[1].graph.id) as graph:
        grid = graph.create_grid(both[1].request, "Pages", [], [])
        graph.create_row(grid, "Unread", url="https://one.example/story")
    shared = rows(saved_query("shared-sources"), "url", everything=True)
    assert shared == ["https://shared.example/story"]

import errno
import json
import os
import subprocess
import sys
import time

import pytest

from graphresearcher.ontology.errors import GraphResearcherError, UsageError
from graphresearcher.ontology.records import Entity
from graphresearcher.store import GraphError, ResearchBusyError, Workspace, folder, snapshots


def create(name=None, question="Why?"):
    return Workspace().create(name, lambda graph: graph.create_user_request(question))


def test_a_research_is_found_by_name_by_id_or_as_the_latest():
    with create("first") as first, create() as second:
        pass
    workspace = Workspace()
    assert [one.id for one in workspace.list_researches()] == [second.id, first.id]
    found = [workspace.find(name).id for name in ("first", first.id[:7], None)]
    assert found == [first.id, first.id, second.id]
    for wrong in ("nothing", "", "../x"):
        with pytest.raises(UsageError, match="graphresearcher list"):
            workspace.find(wrong)
    with pytest.raises(UsageError, match="already called"):
        create("first")


def test_a_failed_start_leaves_nothing(home):
    with pytest.raises(GraphError):
        Workspace().create(fill=lambda graph: graph.create_document("urn:x:none", "text"))
    assert list((home / "researches").iterdir()) == []


def test_a_second_writer_is_told_who_holds_it(monkeypatch):
    monkeypatch.setattr(folder.ResearchFolder.acquire, "__defaults__", (0,))
    with create() as graph:
        for attempt in (Workspace().open, Workspace().delete):
            with pytest.raises(ResearchBusyError, match=f"process {os.getpid()}"):
                attempt(graph.id)
    Workspace().open().close()
    with pytest.raises(GraphError, match="closed"):
        graph.create_entity("Late")


def test_readers_see_the_owners_writes_and_outlive_its_snapshots():
    workspace = Workspace()
    with create() as graph:
        early = workspace.read()
        place = workspace.folder(graph.id).snapshots
        before = snapshots.current(place)
        graph.create_entity("Ada Marsh")
        while snapshots.current(place) == before:
            time.sleep(0.05)
        with workspace.read() as late:
            assert [one.label for one in late.search_nodes(Entity)] == ["Ada Marsh"]
            with pytest.raises(GraphError, match="snapshot"):
                late.create_entity("No")
    workspace.delete(graph.id)
    with early:
        assert (early.ids(Entity), early.requests()[0].question) == ([], "Why?")
    assert workspace.list_researches() == []
    assert list((workspace.home / "tmp").iterdir()) == []


def test_a_write_survives_a_kill_before_any_snapshot():
    create().close()
    code = (
        "import os; from graphresearcher.store import Workspace;"
        "Workspace().open().create_entity('Ada Marsh'); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 9
    with Workspace().read() as graph:
        assert len(graph.ids(Entity)) == 1


def test_a_newer_format_is_refused_and_a_damaged_summary_is_rebuilt():
    with create() as graph:
        summary = Workspace().folder(graph.id).path / "research.json"
    summary.write_text(json.dumps(json.loads(summary.read_text()) | {"format_version": 99}))
    with pytest.raises(GraphResearcherError, match="Upgrade"):
        Workspace().open()
    summary.write_text("{")
    Workspace().open().close()
    assert Workspace().find().question == "Why?"


def test_the_home_follows_the_environment(monkeypatch, tmp_path):
    monkeypatch.delenv("GRAPHRESEARCHER_HOME")
    monkeypatch.setenv("REPO_BASE_DIR", str(tmp_path))
    assert Workspace().home == tmp_path / ".graphresearcher"


def test_an_old_snapshot_that_cannot_be_renamed_holds_nothing_up(monkeypatch):
    def refuse(*_):
        raise PermissionError

    create("first").close()
    with monkeypatch.context() as windows:
        windows.setattr("pathlib.Path.replace", refuse)
        with Workspace().open() as graph:
            graph.create_entity("Varn")
    with Workspace().read() as snapshot:
        assert len(snapshot.ids(Entity)) == 1
    Workspace().open().close()
    assert sum(one.is_dir() for one in Workspace().folder(graph.id).snapshots.iterdir()) == 1


def test_a_file_system_without_hard_links(monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    with Workspace().create() as graph:
        graph.create_user_request("Is it there?")
    with Workspace().read() as graph:
        assert [request.question for request in graph.requests()] == ["Is it there?"]
    assert all(path.stat().st_nlink == 1 for path in Workspace().home.rglob("*.sst"))

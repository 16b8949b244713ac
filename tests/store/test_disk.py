import shutil
import signal
import subprocess
import sys

from graphresearcher.store import Workspace
from graphresearcher.store.disk import disk_use, size_of
from tests.support.kills import traced
from tests.support.research import QUESTION


def holds(folder, text):
    return any(text.encode() in one.read_bytes() for one in folder.rglob("*") if one.is_file())


def test_an_index_goes_with_the_last_research_that_uses_it(command, docs, home):
    for name, place in (("one", docs), ("two", docs), ("other", docs / "gazette.md")):
        assert command("research", QUESTION, "--docs", place, "--name", name).status == 0

    def contents():
        return [one.content for one in disk_use(Workspace())[:2]]

    command("delete", "--id", "one")
    assert contents() == ["2 researches", "2 search indexes"]
    assert holds(home / "cache", "€412")
    command("delete", "--id", "two")
    assert contents() == ["1 research", "1 search index"]
    assert not holds(home, "€412")


def test_a_killed_delete_leaves_the_research_whole_or_none_of_its_text(command, docs, home):
    command("research", QUESTION, "--docs", docs)
    command("sparql", "--all", "ASK {}")
    whole = shutil.copytree(home, home.with_name("whole"))
    steps = traced(["delete", "--yes"]).steps
    renamed = next(n for n, step in enumerate(steps, 1) if step.kind == "os.rename")
    for last, is_listed in ((1, True), (renamed, False)):
        shutil.rmtree(home)
        shutil.copytree(whole, home)
        assert traced(["delete", "--yes"], last=last, delay=0.2).status == -signal.SIGKILL
        assert bool(command("list", "--json").json) == holds(home, "€412") == is_listed
        assert ("€412" in command("report").out) == is_listed


def test_the_copy_of_a_killed_reader_goes_with_its_research(command, docs, home):
    command("research", QUESTION, "--docs", docs)
    code = "import os, graphresearcher.store as s; graph = s.Workspace().read(); os._exit(9)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 9
    assert holds(home / "tmp", "€412")
    command("delete", "--yes")
    assert not holds(home, "€412")


def test_another_workspace_leaves_these_indexes_alone(command, docs, tmp_path):
    command("research", QUESTION, "--docs", docs)
    other = Workspace(tmp_path / "elsewhere")
    other.create("empty").close()
    other.delete("empty")
    assert disk_use(Workspace())[1].size > 0


def test_a_hard_link_counts_once(tmp_path):
    (tmp_path / "a").write_bytes(b"12345")
    (tmp_path / "b").hardlink_to(tmp_path / "a")
    assert size_of(tmp_path.glob("[ab]")) == 5

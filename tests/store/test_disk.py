from graphresearcher.store import Workspace
from graphresearcher.store.disk import disk_use, size_of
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

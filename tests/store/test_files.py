import os

import pytest

from graphresearcher.store.files import write_atomically


@pytest.fixture
def file(tmp_path):
    (tmp_path / "report.md").write_bytes(b"old")
    return tmp_path / "report.md"


def held_by_a_reader(monkeypatch, times):
    """Refuse to replace a file so many times, as Windows does."""
    refusals, replace = iter(range(times)), os.replace

    def refusing(*paths):
        if next(refusals, None) is not None:
            raise PermissionError
        replace(*paths)

    monkeypatch.setattr(os, "replace", refusing)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_private_file_stays_private(file):
    file.chmod(0o600)
    write_atomically(file, "new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_passing_reader_is_waited_for(file, monkeypatch):
    held_by_a_reader(monkeypatch, 2)
    write_atomically(file, "new")
    assert file.read_bytes() == b"new"


def test_a_file_that_stays_held_is_unchanged(file, monkeypatch):
    held_by_a_reader(monkeypatch, 100)
    with pytest.raises(PermissionError):
        write_atomically(file, "new")
    assert (file.read_bytes(), list(file.parent.glob("*.tmp"))) == (b"old", [])

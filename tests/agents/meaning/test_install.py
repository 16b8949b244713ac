"""Downloads from a loopback hub. Converting a real checkpoint is tested by `make test` itself."""

import hashlib
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from graphresearcher.agents.meaning.catalog import RELEVANCE, File
from graphresearcher.agents.meaning.download import download
from graphresearcher.store import GraphResearcherError
from tests.support.hub import serving

CONTENT = bytes(range(256)) * 1000
FILE = File("model.safetensors", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


@pytest.fixture
def hub():
    """Serves CONTENT with ranges, and breaks off its first reply. It is the list of requests."""
    with serving(lambda _: CONTENT, cut_first_at=100_000) as asked:
        yield asked


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHRESEARCHER_LOCAL_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


def test_a_broken_download_goes_on_where_it_stopped(hub, tmp_path):
    with pytest.raises(GraphResearcherError, match="goes on where it stopped"):
        download(RELEVANCE, FILE, tmp_path, lambda _: None)
    sizes = []
    assert download(RELEVANCE, FILE, tmp_path, sizes.append).read_bytes() == CONTENT
    assert [start for _, start in hub] == [0, 100_000] and sizes[-1] == len(CONTENT)
    assert RELEVANCE.revision in hub[0][0]


def test_a_file_with_another_checksum_is_deleted(hub, tmp_path):
    hub.append("no break this time")
    with pytest.raises(GraphResearcherError, match="checksum"):
        download(RELEVANCE, replace(FILE, sha256="0"), tmp_path, lambda _: None)
    assert not (tmp_path / FILE.name).exists()


def test_without_a_network_the_user_is_told_and_research_goes_on(command, folder, docs):
    ran = command("models", "install")
    assert ran.status == 1 and "Check the network" in ran.err
    assert "Plain reading" in command("models").out
    assert "read plainly" in command("research", "When did the bridge open?", "--docs", docs).out


def test_too_little_disk_space_is_refused_before_any_download(command, folder, hub, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    ran = command("models", "install")
    assert ran.status == 1 and "Free some disk space" in ran.err and not hub


def test_remove_deletes_only_models(command, folder):
    for path in (
        RELEVANCE.path(folder),
        Path(f"{RELEVANCE.path(folder)}.partial"),
        folder / "answers-mine",
    ):
        path.mkdir(parents=True)
    assert command("models", "remove").status == 0
    assert [path.name for path in folder.iterdir()] == ["answers-mine"]


def test_installing_is_refused_while_the_models_are_off(command):
    assert command("models", "install").status == 2

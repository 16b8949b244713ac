import pytest

from tests.support.grids import GridModel, flags, write_bridges


@pytest.fixture(autouse=True)
def grid_model(monkeypatch):
    monkeypatch.setattr("tests.support.commands.Scripted", GridModel)


@pytest.fixture
def docs(tmp_path):
    return write_bridges(tmp_path / "docs")


@pytest.fixture
def compare(command, docs):
    """Compare the bridges, and return the result."""

    def run(*options, **axes):
        return command("compare", *flags(**axes), "--docs", docs, "--json", *options).json

    return run

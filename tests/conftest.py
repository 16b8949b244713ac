import os

import pytest

pytest_plugins = ["tests.support.commands"]

OUTSIDE = ("GRAPHRESEARCHER_", "OPENAI_", "TAVILY_", "LANGSMITH_", "LANGCHAIN_", "REPO_BASE_DIR")
NOWHERE = "http://127.0.0.1:9"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give every test its own home and working folder, and no way to a real service."""
    for name in [name for name in os.environ if name.startswith(OUTSIDE)]:
        monkeypatch.delenv(name)
    folder = tmp_path / "home"
    monkeypatch.setenv("GRAPHRESEARCHER_HOME", str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("TAVILY_BASE_URL", NOWHERE)
    monkeypatch.chdir(tmp_path)
    return folder

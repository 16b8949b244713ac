import asyncio
from pathlib import Path

import pytest

from graphresearcher.agents.session.session import Session
from graphresearcher.agents.settings import Settings
from graphresearcher.store import Workspace
from tests.support.linked import written

EXAMPLE = Path(__file__).parents[3] / "examples" / "harbour-line"
QUESTION = "What did the Harbour Line cost, when did it open, and how many people ride it?"


@pytest.fixture(scope="session")
def known(tmp_path_factory):
    """A workspace with the bridge research. Only read it."""
    workspace = Workspace(tmp_path_factory.mktemp("known"))
    written(workspace=workspace)
    return workspace


@pytest.fixture(scope="session")
def harbour(tmp_path_factory):
    """A workspace with a real research on the example. Only read it."""
    home = tmp_path_factory.mktemp("harbour")
    settings = Settings(home=home, cache=home / "cache", engine="offline")
    with Session.start(settings, QUESTION, docs=[EXAMPLE], name="harbour") as session:
        asyncio.run(session.run())
    return Workspace(home)

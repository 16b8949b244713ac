import pytest

from graphresearcher.store import Workspace


@pytest.fixture
def graph():
    with Workspace().create() as graph:
        yield graph

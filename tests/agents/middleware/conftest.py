import pytest

from graphresearcher.agents.middleware import retries
from tests.support.servers import OpenAIServer
from tests.support.services import GOOD


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.001)
    with OpenAIServer(lambda request: GOOD) as server:
        yield server

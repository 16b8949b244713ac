import gc
import os
import socket

import pytest

from graphresearcher.agents.meaning.catalog import missing_models, models_folder
from graphresearcher.agents.settings import SERVICES, Settings

pytest_plugins = ["tests.support.commands"]

OUTSIDE = ("GRAPHRESEARCHER_", "LANGSMITH_", "LANGCHAIN_", "REPO_BASE_DIR")
OUTSIDE += tuple(f"{service.upper()}_" for service in SERVICES)
NOWHERE = "http://127.0.0.1:9"
LOOPBACK = (None, "localhost", "127.0.0.1", "::1")
MODELS = models_folder(Settings(local_models=os.environ.get("GRAPHRESEARCHER_LOCAL_MODELS")))
IN_CI = bool(os.environ.get("CI"))
_getaddrinfo = socket.getaddrinfo


def pytest_collection_finish():
    """Keep the garbage collector from walking all libraries again and again, a tenth of a run."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests often wait for a disk, a server or a child."""
    return min(8, (os.cpu_count() or 1) + 1)


def resolve_loopback_only(host, *arguments, **options):
    if (host.decode() if isinstance(host, bytes) else host) not in LOOPBACK:
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
    return _getaddrinfo(host, *arguments, **options)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give every test its own home and working folder, and no way to a real service."""
    for name in [name for name in os.environ if name.startswith(OUTSIDE)]:
        monkeypatch.delenv(name)
    folder = tmp_path / "home"
    monkeypatch.setenv("GRAPHRESEARCHER_HOME", str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for service in set(SERVICES) - {"openai"}:  # An address for a model would select that engine.
        monkeypatch.setenv(f"{service.upper()}_BASE_URL", NOWHERE)
    monkeypatch.setattr(socket, "getaddrinfo", resolve_loopback_only)
    monkeypatch.setenv("GRAPHRESEARCHER_LOCAL_MODELS", "off")
    monkeypatch.setenv("HF_ENDPOINT", NOWHERE)
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def local_models(home, monkeypatch):
    """Read with the real local models. Without this fixture a test reads plainly."""
    if MODELS is None or missing_models(MODELS):
        reason = "The local models are not installed: run `graphresearcher models install`."
        (pytest.fail if IN_CI else pytest.skip)(reason)
    monkeypatch.setenv("GRAPHRESEARCHER_LOCAL_MODELS", str(MODELS))

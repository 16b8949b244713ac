import threading

import pytest

from tests.support.worker import ThreadWorker


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    """Keep the app's colours on, and its keys away from a real browser and clipboard."""
    for name in ("NO_COLOR", "DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("graphresearcher.tui.widgets.desktop.PLATFORM", "linux")


@pytest.fixture(autouse=True)
def worker_thread(monkeypatch):
    """Serve the app's jobs on a thread. test_worker.py has the real process."""
    monkeypatch.setattr("graphresearcher.tui.worker.process.spawn", ThreadWorker)


class Gate:
    """A hook for the scripted model, which holds a step's replies back until it is opened."""

    def __init__(self):
        self.reached, self._opened = threading.Event(), threading.Event()
        self.open = self._opened.set

    def __call__(self, asked, reply):
        self.reached.set()
        self._opened.wait()
        return reply


@pytest.fixture
def gate():
    gate = Gate()
    yield gate
    gate.open()

"""The agents in a real process of their own."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.store import Workspace
from tests.support.commands import assert_sound
from tests.support.pilot import PATIENCE, using
from tests.support.research import QUESTION

OWNER = """
import sys, time
from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.tui.jobs import JobRunner
session = Session.start(load_settings(), sys.argv[1], docs=[sys.argv[2]], review_plan=True)
JobRunner(session).start("search")
while not session.control.reviewing:
    time.sleep(0.02)
print(flush=True)
sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def worker_thread():
    """Leave the app its process."""


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def workers(parent=None):
    """On Windows there are two, since python.exe in a virtual environment launches the real one."""
    family = psutil.Process(parent).children(recursive=True)
    return [
        one for one in family if is_alive(one) and "graphresearcher.tui.worker" in one.cmdline()
    ]


async def test_a_killed_worker_is_reported_and_the_next_one_finishes_the_research(docs):
    session = Session.start(load_settings(), QUESTION, docs=[docs], review_plan=True)
    async with using(session) as user:
        await user.sees("Review the plan")
        await user.press("a")
        await user.answer("Who designed the pylons?")
        workers()[-1].kill()
        await user.sees("c tries again", "StatusLine")
        assert "The agents' process" in user.status
        assert user.graph.runs()[-1].status == "interrupted"
        await user.press("c")
        await user.rests()
        report = " ".join(user.wording().values())
        assert "€412 million" in report and "Ilse Brandvold" in report
    assert not workers() and not (session.folder.path / "worker").exists()
    assert Workspace().find().status == "done"
    assert_sound(shacl=False)


def test_the_worker_ends_with_an_app_that_is_killed(docs, home):
    command = [sys.executable, "-c", OWNER, QUESTION, docs]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as app:
        app.stdout.readline()
        started = workers(app.pid)
        app.kill()
    deadline = time.monotonic() + PATIENCE
    while any(map(is_alive, started)):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert started and not list(home.glob("researches/*/worker/*/CURRENT"))
    with Workspace().open() as graph:
        assert graph.queries() and graph.runs()[-1].status == "interrupted"

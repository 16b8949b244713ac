import signal
import subprocess
import sys
import threading
import time
from functools import partial

import psutil
import pytest

from graphresearcher.store import Workspace
from graphresearcher.store.sandbox import process
from graphresearcher.store.sandbox.guard import InvalidQueryError
from graphresearcher.store.sandbox.process import QueryStoppedError
from graphresearcher.store.sparql.runner import run_query
from tests.support.linked import RUNAWAY, rows, written

COMMAND = [sys.executable, "-m", "graphresearcher.tui", "sparql"]
PRODUCT = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


def stopped(workspace, text, words, **options):
    before = psutil.Process().children()
    with pytest.raises(QueryStoppedError, match=words):
        run_query(workspace, None, text, **options)
    assert set(psutil.Process().children()) <= set(before)
    assert not list((workspace.home / "tmp").iterdir())


def test_a_runaway_query_stops_at_the_timeout(known):
    stopped(known, RUNAWAY, "timed out after 0.2 s", timeout=0.2)


def test_a_runaway_query_can_be_cancelled(known):
    cancel = threading.Event()
    threading.Timer(0.2, cancel.set).start()
    stopped(known, RUNAWAY, "cancelled", cancel=cancel)


def test_a_query_stops_at_the_memory_cap(known, monkeypatch):
    monkeypatch.setattr(process, "MAX_MEMORY", 80 * 2**20)
    stopped(known, f"{PRODUCT} ORDER BY ?i", "80 MB of memory")


def test_an_endless_answer_is_cut_off(known, monkeypatch):
    monkeypatch.setattr(process, "MAX_ANSWER", 2**20)
    stopped(known, PRODUCT, "larger than 1 MB")


def test_an_overlong_query_is_refused(known):
    with pytest.raises(InvalidQueryError, match="100,000 characters"):
        run_query(known, None, "ASK {}" + " " * 100_000)


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_the_query_ends_with_the_command(name, status):
    written()
    # Tests that run as a background job would pass on that they ignore Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, RUNAWAY], preexec_fn=heed) as command:
        while not (children := psutil.Process(command.pid).children()):
            assert command.poll() is None
            time.sleep(0.01)
        while children[0].num_threads() < 2:  # It has not yet read its request.
            time.sleep(0.01)
        command.send_signal(getattr(signal, name))
        assert command.wait(60) == status
    deadline = time.monotonic() + 60
    while not ended(children[0]):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def ended(child):
    try:
        return child.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_another_process_sees_what_the_owner_writes():
    stage = written()
    text = 'ASK { ?query gr:text "Is it new?" }'
    with Workspace().open() as graph:
        graph.create_query(stage.request, "Is it new?")
        deadline = time.monotonic() + 60
        while rows(text) != ["true"]:
            assert time.monotonic() < deadline
        assert subprocess.check_output([*COMMAND, text], text=True) == "true\n"


def test_a_module_in_the_current_folder_is_never_imported(known, tmp_path, monkeypatch):
    (tmp_path / "json.py").write_text("raise SystemExit(9)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert rows("ASK {}", workspace=known) == ["true"]

"""Runs the command in a process of its own, which a test can kill or starve."""

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path

from graphresearcher.store import GraphManager
from graphresearcher.tui.cli import main

# A fork server imports the slow libraries once, and never opens a store itself.
_FORKS = "forkserver" in multiprocessing.get_all_start_methods()
_CONTEXT = multiprocessing.get_context("forkserver" if _FORKS else "spawn")
if _FORKS:
    _CONTEXT.set_forkserver_preload(
        [
            "langchain_openai",
            "graphresearcher.agents.loop",
            "graphresearcher.agents.engines.llm.engine",
            "graphresearcher.agents.session.session",
            "graphresearcher.agents.engines.offline.engine",
            "graphresearcher.tui.cli",
        ]
    )


class Child:
    """`graphresearcher ARGUMENTS`.

    It does `act` `wait` seconds after commit number `at`, or at the latest just before it is done.
    It calls `prepare` before the command.
    """

    def __init__(self, *arguments, act=None, at=0, wait=0.0, prepare=None):
        self._output = Path(f"child-{id(self)}.txt").absolute()
        place = (dict(os.environ), os.getcwd(), self._output)
        self._process = _CONTEXT.Process(
            target=_run, args=(place, [str(one) for one in arguments], act, at, wait, prepare)
        )
        self._process.start()
        self.pid = self._process.pid

    def finish(self):
        """Return its exit status and all that it printed."""
        self._process.join(120)
        self._process.kill()
        return self._process.exitcode, self._output.read_text(encoding="utf-8")


def signalled(number):
    """Send the signal to this process."""
    os.kill(os.getpid(), number)


def fill_disk():
    """From now on no file of this process can grow, but for what it prints."""
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))


def _run(place, arguments, act, at, wait, prepare):
    environment, folder, output = place
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    # As in a terminal, even if the tests run in the background or under nohup.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    commits, begin = count(1), GraphManager.__init__

    def committed(graph):
        nonlocal act
        last = act and any(section.role == "gaps" for section in graph.sections())
        if act and (next(commits) == at or last):
            timer = threading.Timer(wait, act)
            act = None
            timer.start()
            if last or not wait:
                timer.join()

    def watched(graph, *given, **named):
        begin(graph, *given, **named)
        graph.subscribe(lambda _: committed(graph))

    GraphManager.__init__ = watched
    with (
        output.open("w", encoding="utf-8", buffering=1) as out,
        redirect_stdout(out),
        redirect_stderr(out),
    ):
        if prepare:
            prepare()
        status = main(arguments)
    sys.exit(status)

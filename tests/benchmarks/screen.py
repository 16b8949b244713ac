"""How soon the app shows its first screen, and answers a key. Both are timed at a real terminal."""

import json
import os
import random
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from graphresearcher.store import Workspace
from tests.benchmarks.figures import Figure
from tests.support.model import Scripted
from tests.support.servers import OpenAIServer
from tests.support.staged import ID, QUESTION, Stage, bridge

COMMAND = [sys.executable, "-m", "graphresearcher.tui"]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("An empty app")
Empty().run()
"""
STARTS = 9
QUERIES, STORIES = 20, 500  # Each story has a statement for each query.
SEARCHES = 250  # Queries that keep the agents at work.
LAPS = 5
# Each key, with the last words that it makes the app paint.
LAP = [
    *(("j", f"Reason{n}.") for n in range(1, 6)),
    *(("k", f"Reason{n}.") for n in reversed(range(5))),
    ("l", "reject"),
    *(("j", f"Story{n}.") for n in range(1, 13)),
    *(("k", f"Story{n}.") for n in reversed(range(12))),
    ("h", "reword"),
    ("5", "Details"),
    ("1", "Evidence"),
]
PAUSE = 0.1  # Seconds between a repaint and the next key.
PATIENCE = 120


class Terminal:
    """The far end of a program's terminal."""

    def __init__(self, descriptor, process):
        self.process = psutil.Process(process.pid)
        self._descriptor = descriptor
        self._seen = b""  # Since the last key, or else the start.
        self._began = time.perf_counter()

    def read(self, seconds):
        ready = select.select([self._descriptor], [], [], max(0, seconds))[0]
        return os.read(self._descriptor, 1 << 16) if ready else b""

    def wait_for(self, words):
        """Return the milliseconds from the last key until these words have been painted."""
        while words.encode() not in self._seen:
            if time.perf_counter() > self._began + PATIENCE:
                raise TimeoutError(f"The screen never showed {words!r}.")
            self._seen += self.read(1)
        return (time.perf_counter() - self._began) * 1000

    def worker_seconds(self):
        """The CPU time of the program's own processes so far."""
        return sum(sum(one.cpu_times()[:2]) for one in self.process.children())

    def press(self, key, words):
        rested = time.monotonic() + PAUSE
        while self.read(rested - time.monotonic()):
            pass
        self._seen, self._began = b"", time.perf_counter()
        os.write(self._descriptor, key.encode())
        return self.wait_for(words)


@contextmanager
def terminal(command, home, **variables):
    import pty
    import termios

    near, far = pty.openpty()
    termios.tcsetwinsize(far, (40, 140))
    plain = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
    env = plain | variables | {"GRAPHRESEARCHER_HOME": str(home), "TERM": "xterm-256color"}
    process = subprocess.Popen(command, stdin=far, stdout=far, stderr=far, env=env, cwd=home)
    os.close(far)
    try:
        yield Terminal(near, process)
    finally:
        for child in psutil.Process(process.pid).children():
            child.kill()
        process.kill()
        process.wait()
        os.close(near)


def first_screen(home):
    Workspace(home).adopt(ID, lambda graph: bridge(Stage(graph))).close()

    def start(command, words):
        began = time.perf_counter()
        with terminal(command, home) as screen:
            screen.wait_for(words)
            return time.perf_counter() - began

    empty = [sys.executable, "-c", EMPTY_APP]
    pairs = [(start(COMMAND, QUESTION), start(empty, "An empty app")) for _ in range(STARTS)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    name = "First screen, with its list of researches"
    return Figure(name, ours, "s", theirs, "an empty Textual app", at_most=2)


def crowded(stage, questions):
    """A research of 10,000 statements in made-up words, with many searches still to do."""
    graph, chance = stage.graph, random.Random(0)
    words = ["".join(chance.choices("aeioubdgklmnprst", k=6)) for _ in range(5000)]
    queries = [stage.query(f"Topic {n}", reason=f"Reason{n}.") for n in range(QUERIES)]
    for story in range(STORIES):
        lines = [" ".join(chance.sample(words, 22)).capitalize() + "." for _ in queries]
        name = f"s{story}"
        with graph.transaction():
            stage.source(name, f"Story{story}.", "Daily", "2024-05-02", 0.7, "\n\n".join(lines))
            for query, line in zip(queries, lines, strict=True):
                stage.statement(name, line, query, 1 - story / 1000)
    for question in questions:
        graph.create_query(stage.request, question, origin="plan")
    graph.update_node(stage.run, status="interrupted", stop_reason=None, round=0, ended=None)


def key_presses(home, case, *arguments, **variables):
    """Move about in the crowded research, while the real command shows it or resumes it."""
    workspace, working, times, loads = Workspace(home), arguments[0] == "resume", [], []
    with terminal([*COMMAND, *arguments], home, **variables) as screen:
        screen.wait_for("Story0.")
        if working:
            screen.wait_for("Searching: ")
        before, began, used = workspace.find(ID).sources, time.monotonic(), screen.worker_seconds()
        for lap in range(1, 4 * LAPS):  # A slow machine needs more laps to see the agents write.
            for key, words in LAP:
                times.append(screen.press(key, words))
                if words.startswith("Reason"):  # The query's statements are read after the repaint.
                    loads.append(screen.wait_for(f"Evidence · Topic {words[-2]}"))
            after = workspace.find(ID)
            if lap >= LAPS and (after.sources > before or not working):
                break
        cores = (screen.worker_seconds() - used) / (time.monotonic() - began)
    if working and (after.status != "running" or after.sources == before):
        raise RuntimeError("The agents were not writing while the keys were pressed.")
    with workspace.read(ID) as graph:
        if working and not graph.runs()[-1].local_models:
            raise RuntimeError("The local models were not used: `graphresearcher models install`.")
    name = f"Key press to repaint, {QUERIES * STORIES:,} statements, {case}"
    slow = statistics.quantiles(times, n=20)[-1]
    return [
        Figure(f"{name}, 95th percentile", slow, "ms", at_most=50 if working else None),
        Figure(f"{name}, median", statistics.median(times), "ms"),
        Figure(f"{name}, slowest", max(times), "ms"),
        Figure(f"Key press to a query's statements, {case}", statistics.median(loads), "ms"),
        Figure(f"Cores that the agents used meanwhile, {case}", cores),
    ]


def measure(data: Path) -> list[Figure]:
    cases = (data / "evidence.jsonl").read_text(encoding="utf-8").splitlines()
    questions = [json.loads(line)["question"] for line in cases[:SEARCHES]]
    with tempfile.TemporaryDirectory() as folder, OpenAIServer(Scripted(), delay=1) as model:
        small, waiting, computing = (Path(folder, name) for name in "abc")
        Workspace(waiting).adopt(ID, lambda graph: crowded(Stage(graph), questions)).close()
        shutil.copytree(waiting, computing)
        paced = {"OPENAI_BASE_URL": model.url, "GRAPHRESEARCHER_CONCURRENCY": "2"}
        resume = ("resume", "--docs", str((data / "news").resolve()), "--engine")
        return [
            first_screen(small),
            *key_presses(waiting, "agents idle", "open"),
            *key_presses(waiting, "agents writing 2 replies a second", *resume, "llm", **paced),
            *key_presses(computing, "offline agents at full speed", *resume, "offline"),
        ]

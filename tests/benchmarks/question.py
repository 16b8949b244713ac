"""A narrow question on the indexed news, as a whole command, beside the first release."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.figures import Figure

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "c52c8e4"
REPEATS = 5
QUESTIONS = (
    "How much did Google pay to be the default search engine in 2021?",
    "Who replaced Sam Altman as interim CEO of OpenAI?",
    "When was Sam Bankman-Fried arrested?",
)


def first_release(scratch):
    """Install it from this repository, and return its Python."""
    subprocess.run(["git", "clone", "--quiet", ROOT, scratch], check=True)
    subprocess.run(["git", "checkout", "--quiet", FIRST_RELEASE], cwd=scratch, check=True)
    subprocess.run(["make", ".venv/installed"], cwd=scratch, check=True, capture_output=True)
    return scratch / ".venv/bin/python"


def ask(python, question, news, environment):
    """Return the seconds and the peak megabytes of one command."""
    command = [python, "-m", "graphresearcher.tui", "research", question, "--docs", news]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    started = time.perf_counter()
    process = subprocess.Popen(command, env=os.environ | environment, cwd=news, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"The research failed: {question}")
    return time.perf_counter() - started, usage.ru_maxrss / 1e3


def measure(data, released=None):
    with tempfile.TemporaryDirectory() as scratch:
        old = released or first_release(Path(scratch, "release"))
        ways = [
            (old, {"GRAPHRESEARCHER_HOME": str(Path(scratch, "home"))}),
            (sys.executable, {}),
            (sys.executable, {"GRAPHRESEARCHER_LOCAL_MODELS": "off"}),
        ]
        # In turns, so that a busy moment slows all. The first turn builds the indexes.
        turns = [
            [ask(python, question, data / "news", environment) for python, environment in ways]
            for question in (QUESTIONS[0], *QUESTIONS * REPEATS)
        ][1:]
    before, models, plain = (median(cost[0] for cost in way) for way in zip(*turns, strict=True))
    yield Figure("A question with the models", models, "s", before, "the first release", at_most=2)
    yield Figure("Its peak memory", max(turn[1][1] for turn in turns), "MB", at_most=1200)
    yield Figure("A question read plainly", plain, "s", before, "the first release", at_most=0.7)

"""How long the light commands take, against the first release and importing langchain-openai."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.figures import Figure
from tests.benchmarks.question import first_release
from tests.support.kill_scenarios import EXAMPLE, QUESTION

REPEATS = 15
COMMAND = ("-m", "graphresearcher.tui")
COMMANDS = {
    "--help": ["--help"],
    "list": ["list"],
    "a small sparql": ["sparql", "SELECT ?text { ?query a gr:Query; gr:text ?text }"],
    "report": ["report"],
    "conflicts": ["conflicts"],
}


def seconds(python, home, *arguments):
    environment = os.environ | {"GRAPHRESEARCHER_HOME": str(home)}
    started = time.perf_counter()
    subprocess.run([python, *arguments], env=environment, check=True, capture_output=True)
    return time.perf_counter() - started


def measure(data):
    with tempfile.TemporaryDirectory() as scratch:
        ways = [
            (first_release(Path(scratch, "release")), Path(scratch, "old")),
            (sys.executable, Path(scratch, "new")),
        ]
        for way in ways:
            seconds(*way, *COMMAND, "research", QUESTION, "--docs", EXAMPLE, "--engine", "offline")
        library = median(seconds(*ways[1], "-c", "import langchain_openai") for _ in range(5))
        for name, arguments in COMMANDS.items():
            # In turns, so that a busy moment slows both.
            turns = [[seconds(*way, *COMMAND, *arguments) for way in ways] for _ in range(REPEATS)]
            before, now = map(median, zip(*turns, strict=True))
            yield Figure(name, now, "s", before, "the first release", at_most=1)
            yield Figure(name, now, "s", library, "importing langchain_openai", at_most=0.35)

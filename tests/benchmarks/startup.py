"""How long the light commands take, against importing langchain-openai."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.figures import Figure
from tests.support.research import finished

REPEATS = 7
COMMANDS = {
    "--help": ["--help"],
    "list": ["list"],
    "a small sparql": ["sparql", "SELECT ?text { ?query a gr:Query; gr:text ?text }"],
}


def seconds(*arguments):
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    return median(times)


def measure(data):
    with tempfile.TemporaryDirectory() as folder:
        finished(Path(folder), engine="offline").close()
    baseline = seconds("-c", "import langchain_openai")
    return [
        Figure(
            name,
            seconds("-m", "graphresearcher.tui", *arguments),
            "s",
            baseline,
            "importing langchain_openai",
            at_most=0.35,
        )
        for name, arguments in COMMANDS.items()
    ]

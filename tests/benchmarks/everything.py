"""`sparql --all` over 100 unchanged researches, against the same selective query on one."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pyoxigraph import RdfFormat

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.store import Workspace
from tests.benchmarks.figures import Figure

RESEARCHES = 100
REPEATS = 9
EXAMPLE = Path(__file__).parents[2] / "examples" / "harbour-line"
QUESTION = "What did the Harbour Line cost, when did it open, and how many people ride it?"
QUERY = 'SELECT ?created { ?research gr:name "copy-7" ; dcterms:created ?created }'


def measure(data: Path) -> list[Figure]:
    """It needs no data: each research is the example's, with nodes and texts of its own."""
    with tempfile.TemporaryDirectory() as folder:
        _fill(Path(folder))
        chosen = Workspace(folder).find("copy-7").id  # A whole id spares reading the others.
        first = _seconds(folder, "--all")
        pairs = [
            (_seconds(folder, "--all"), _seconds(folder, "--id", chosen)) for _ in range(REPEATS)
        ]
    every, one = map(min, zip(*pairs, strict=True))
    return [
        Figure(f"sparql --all on {RESEARCHES} researches", every, "s", one, "one", at_most=2),
        Figure("The first sparql --all, which builds their union", first, "s"),
    ]


def _fill(home):
    settings = load_settings(home=home, engine="offline")
    with Session.start(settings, QUESTION, docs=[EXAMPLE], name="copy-0") as session:
        asyncio.run(session.run())
        original, quads = session.graph.id, session.graph.reader.match(None, None, None)
    lines = "".join(f"{quad.triple} .\n" for quad in quads)
    for number in range(1, RESEARCHES):
        text = re.sub("(?<=<urn:uuid:.{8}-)....", f"{number:04x}", lines)
        text = text.replace("Harbour", f"Harbour {number}").replace("copy-0", f"copy-{number}")
        Workspace(home).adopt(
            f"{original[:9]}{number:04x}{original[13:]}",
            lambda graph, text=text: graph.reader.store.load(text, RdfFormat.N_TRIPLES),
        ).close()


def _seconds(home, *arguments):
    command = [sys.executable, "-m", "graphresearcher.tui", "sparql", QUERY, *arguments]
    started = time.perf_counter()
    environment = os.environ | {"GRAPHRESEARCHER_HOME": home}
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert ran.stderr.endswith("1 row\n"), ran
    return time.perf_counter() - started

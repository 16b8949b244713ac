"""Kills commands at seeded moments, and counts the kills that lose anything."""

import os
import sys
from collections import Counter
from contextlib import chdir, contextmanager
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.benchmarks.figures import Figure
from tests.support import hub
from tests.support import kill_scenarios as scenarios
from tests.support.grids import GridModel
from tests.support.kill_scenarios import EXAMPLE, QUESTION
from tests.support.kills import kill
from tests.support.servers import OpenAIServer


@contextmanager
def offline(scenario):
    yield scenario(EXAMPLE, QUESTION)


@contextmanager
def with_model(scenario):
    with OpenAIServer(GridModel()) as server, patch.dict(os.environ, OPENAI_BASE_URL=server.url):
        yield scenario(EXAMPLE, QUESTION)


KILLS = (
    ("research", 15, lambda: offline(scenarios.research)),
    ("research with a model", 10, lambda: with_model(scenarios.research)),
    ("compare", 10, lambda: offline(scenarios.grid)),
    ("compare with a model", 5, lambda: with_model(scenarios.grid)),
    ("edit", 10, lambda: offline(scenarios.edit)),
    ("source", 5, lambda: offline(scenarios.correction)),
    ("rule", 5, lambda: offline(scenarios.ruling)),
    ("refresh", 15, lambda: offline(scenarios.refresh)),
    ("refresh with a model", 5, lambda: with_model(scenarios.refresh)),
    ("models install", 20, hub.install),
)


def outcomes(name, count, scenario):
    """Count the kills by where they fall, and those that lose anything. Say what on stderr."""
    found, commits = Counter(), len(scenario.whole.details("committed"))
    for seed in range(count):
        killed = kill(scenario, Random(f"{name} {seed}"))
        begun, done = (len(killed.details(kind)) for kind in ("begun", "committed"))
        found["with some of the commits made"] += bool(begun) and done < commits
        found["during a commit"] += begun > done
        try:
            scenario.check(killed)
        except AssertionError as error:
            moment = f"step {len(killed.steps)} of {len(scenario.whole.steps)}"
            sys.stderr.write(f"{name}, seed {seed}, killed after {moment}: {error}\n")
            found["lost"] += 1
    return found


def measure(_):
    total = Counter()
    for name, count, prepared in KILLS:
        with (
            TemporaryDirectory() as folder,
            chdir(folder),
            patch.dict(
                os.environ,
                GRAPHRESEARCHER_HOME=os.path.join(folder, "home"),
                GRAPHRESEARCHER_LOCAL_MODELS="off",
            ),
            prepared() as scenario,
        ):
            found = outcomes(name, count, scenario)
        lost = found.pop("lost", 0)
        yield Figure(f"Kills of {name} that lose anything, of {count}", lost, at_most=0)
        total += found
    for where, count in total.items():
        yield Figure(f"Kills {where}", count)

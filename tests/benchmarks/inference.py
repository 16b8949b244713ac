"""Questions in a process that has started up, beside the models' work on the same inputs alone."""

import time
from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import patch

from graphresearcher.agents import research
from graphresearcher.agents.meaning.network import Network
from tests.benchmarks.figures import Figure

WARM_UP = "Did Microsoft hire Sam Altman, and who chairs the board of OpenAI?"
QUESTIONS = (
    "How much did Google pay to be the default search engine in 2021?",
    "Who replaced Sam Altman as interim CEO of OpenAI?",
    "When was Sam Bankman-Fried arrested?",
    "Did the jury find that Google has a monopoly on app stores?",
    "How many people did Spotify lay off in December 2023?",
    "Who founded the company that Caroline Ellison led?",
    "What fine did Binance agree to pay?",
    "Which team won the Cricket World Cup in 2023?",
)


@contextmanager
def recording():
    """Yield the pairs that each model is run on meanwhile."""
    pairs, run = defaultdict(list), Network._run

    def recorded(network, pair):
        pairs[network].append(pair)
        return run(network, pair)

    with patch.object(Network, "_run", recorded):
        yield pairs


def seconds(work, *arguments, **options):
    started = time.perf_counter(), time.process_time()
    work(*arguments, **options)
    return time.perf_counter() - started[0], time.process_time() - started[1]


def run_again(pairs):
    for network, own in pairs.items():
        network._run_once.cache_clear()
        network.run(own)


def measure(data):
    options = {"docs": [data / "news"], "engine": "offline"}
    whole, bare, runs, repeats = [], [], 0, 0
    with recording() as pairs:
        research(WARM_UP, **options)
        for question in QUESTIONS:
            pairs.clear()
            whole.append(seconds(research, question, **options))
            needed = {network: list(own) for network, own in pairs.items()}
            runs += sum(map(len, needed.values()))
            repeats += sum(len(own) - len(set(own)) for own in needed.values())
            bare.append(seconds(run_again, needed))
    (wall, cpu), (bare_wall, bare_cpu) = (
        [sum(times) / len(QUESTIONS) for times in zip(*way, strict=True)] for way in (whole, bare)
    )
    yield Figure("A question", wall, "s", bare_wall, "its inference", at_most=1.3)
    yield Figure("In CPU time", cpu, "s", bare_cpu, "its inference")
    yield Figure("Inputs to the models, a question", runs / len(QUESTIONS))
    yield Figure("Inputs that were run twice", repeats, at_most=0)

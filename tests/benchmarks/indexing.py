"""Indexing the news and researching in it, and the same on ten times as many documents.

Each job runs in a new process, so that it starts with no cache and has its own peak of memory.
"""

import json
import multiprocessing
import random
import re
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import psutil

from graphresearcher.agents.api import research
from graphresearcher.agents.config import load_settings
from graphresearcher.agents.documents.files import read_file, walk
from graphresearcher.agents.search.local.backend import LocalSearch
from graphresearcher.agents.text.sentences import split_sentences
from tests.benchmarks.figures import Figure

REPEATS = 3
TIMES = 10
QUESTIONS = (
    "Why was Sam Altman fired from OpenAI, and how did he return?",
    "How much customer money did Alameda take from FTX, and what was Sam Bankman-Fried convicted"
    " of?",
    "What came out in the Google antitrust trials?",
)
WORD = re.compile(r"[A-Za-z]{4,}")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(data):
    news = data / "news"
    with tempfile.TemporaryDirectory() as scratch:
        folders = (Path(scratch, str(number)) for number in range(99))
        # In turns, so that a busy moment slows both.
        rounds = [
            (apart(insert_bare, news, next(folders)), apart(index, news, next(folders)))
            for _ in range(REPEATS)
        ]
        bare, indexing = (
            min(cost.seconds for cost in costs) for costs in zip(*rounds, strict=True)
        )
        _, question, memory = index_and_ask(news)
        many = index_and_ask(multiplied(news, next(folders)))
    more = f"on {TIMES} times the documents"
    return [
        Figure("Indexing the news", indexing, "s", bare, "a bare full-text insert", at_most=4),
        Figure("The slowest later question, after imports", question, "s"),
        Figure("Peak memory", memory, "MB", at_most=1200),
        Figure(f"Indexing {more}", many[0], "s", indexing, "the news", at_most=12),
        Figure(f"The slowest question {more}", many[1], "s", question, "the news", at_most=2),
        Figure(f"Peak memory {more}", many[2], "MB", memory, "the news", at_most=2),
    ]


def index_and_ask(folder):
    """Return the seconds to index, those of the slowest question, and the peak of memory."""
    indexing = apart(index, folder, load_settings().cache)
    asked = [[apart(ask, folder, question) for _ in range(REPEATS)] for question in QUESTIONS]
    slowest = max(min(cost.seconds for cost in costs) for costs in asked)
    memory = max(cost.megabytes for costs in ([indexing], *asked) for cost in costs)
    return indexing.seconds, slowest, memory


def multiplied(news, folder):
    """Write the articles and nine more for each, none with the text or the rare words of another.

    A made-up article draws its paragraphs from all the real ones. Common words stay, so a question
    matches ten times as much; rare ones are respelled, so the vocabulary grows as a real one does.
    """
    pages = [read_file(path) for path in walk([news])]
    users = Counter(word for page in pages for word in set(WORD.findall(page.text.lower())))
    paragraphs = [line for page in pages for line in page.text.split("\n") if line]
    chance = random.Random(0)
    folder.mkdir()
    for batch in range(TIMES):
        prefix = chr(ord("a") + batch)

        def respelled(word, prefix=prefix):
            return word[0][0] + prefix + word[0][1:] if users[word[0].lower()] == 1 else word[0]

        unused = chance.sample(paragraphs, len(paragraphs))
        for number, page in enumerate(pages):
            text, title = page.text, page.title
            if batch:
                drawn = [unused.pop() for line in page.text.split("\n") if line]
                text, title = (
                    WORD.sub(respelled, "\n\n".join(drawn)),
                    " ".join(drawn[0].split()[:9]),
                )
            fields = {"title": title, "publisher": page.publisher, "published": page.published}
            head = "".join(f"{k}: {json.dumps(v, ensure_ascii=False)}\n" for k, v in fields.items())
            (folder / f"{batch}-{number}.md").write_text(f"---\n{head}---\n\n{text}", "utf-8")
    return folder


def apart(job, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def insert_bare(news, folder):
    """Put sentences that are already read and split into SQLite's FTS5, in one transaction."""
    texts = [read_file(path).text for path in walk([news])]
    sentences = [(text[start:end],) for text in texts for start, end in split_sentences(text)]
    folder.mkdir()
    started = time.perf_counter()
    with closing(sqlite3.connect(folder / "bare.sqlite")) as database, database:
        database.execute("CREATE VIRTUAL TABLE sentences USING fts5 (text)")
        database.executemany("INSERT INTO sentences VALUES (?)", sentences)
    return cost_since(started)


def index(folder, cache):
    events = []
    started = time.perf_counter()
    LocalSearch([folder], cache, events.append).prepare()
    if not events:
        raise RuntimeError("Indexing showed no progress, or the index was there already.")
    return cost_since(started)


def ask(folder, question):
    for module in ("loop", "engines.offline.engine"):
        import_module(f"graphresearcher.agents.{module}")
    started = time.perf_counter()
    if not research(question, docs=[folder], engine="offline").answered:
        raise RuntimeError(f"Not answered: {question}")
    return cost_since(started)


def cost_since(started):
    seconds = time.perf_counter() - started
    if sys.platform == "win32":
        return Cost(seconds, psutil.Process().memory_info().peak_wset / 1e6)
    if sys.platform == "linux":  # Its getrusage carries the parent's peak over to a child.
        status = Path("/proc/self/status").read_text()
        return Cost(seconds, int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6)
    import resource

    return Cost(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)

"""A grid of 100 documents and 5 columns, against one of 10 and 5."""

import asyncio
import random
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.places import Places
from graphresearcher.agents.session.session import Session
from tests.benchmarks.figures import Figure

COLUMNS = (
    "Who is quoted?",
    "Which company is named?",
    "When did it happen?",
    "Where did it happen?",
    "How much did it cost?",
)


def seconds(articles):
    """Return the CPU time of a whole run, indexing included."""
    with TemporaryDirectory() as folder:
        for article in articles:
            shutil.copy(article, folder)
        started, places = time.process_time(), Places.of([Path(folder)])
        with Session.compare(load_settings(), None, (), COLUMNS, places, each_document=True) as own:
            asyncio.run(own.run())
        return time.process_time() - started


def measure(data):
    """A first run loads the models. No article is read twice, so no run gains from a cache."""
    articles = random.Random(0).sample(sorted((data / "news").glob("*.md")), 111)
    seconds(articles[:1])
    small, large = seconds(articles[1:11]), seconds(articles[11:])
    return [Figure("A grid of 100 documents", large, "s", small, "10 documents", 12)]

"""What a follow-up costs at the start of a research, and after 30 others."""

import asyncio
import time
from dataclasses import replace
from statistics import median

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.documents.files import read_file, walk
from graphresearcher.agents.session.session import Session
from tests.benchmarks.figures import Figure

EARLIER = 30
TIMED = (
    "Who replaced Sam Altman as interim CEO of OpenAI?",
    "When was Sam Bankman-Fried arrested?",
    "How much did Amazon invest in Anthropic?",
)


def follow_up(session, question):
    """Return its CPU seconds."""
    started = time.process_time()
    session.ask(question)
    asyncio.run(session.run())
    return time.process_time() - started


def earlier_questions(news):
    titles = [read_file(path).title for path in sorted(walk([news]))[::20][:EARLIER]]
    return [f"What is known about {title}?" for title in titles]


def after(earlier, news):
    """Return the median cost of the timed questions in a research that has asked others."""
    settings = replace(load_settings(), engine="offline", local_models="off")
    with Session.start(settings, "Who won Epic v. Google?", docs=[news]) as session:
        asyncio.run(session.run())
        for question in earlier:
            follow_up(session, question)
        return median(follow_up(session, question) for question in TIMED)


def measure(data):
    """Read plainly, since the models' constant cost would hide the growth."""
    news = data / "news"
    early = after([], news)
    late = after(earlier_questions(news), news)
    yield Figure(f"A follow-up after {EARLIER}", late, "s", early, "one at first", at_most=1.3)

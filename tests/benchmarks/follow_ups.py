"""What a follow-up costs at the start of a research, and after 30 others."""

import asyncio
import os
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.documents.files import read_file, walk
from graphresearcher.agents.session.session import Session
from tests.benchmarks.figures import Figure

EARLIER = 30
FIRST = "Who won Epic v. Google?"
TIMED = (
    "Who replaced Sam Altman as interim CEO of OpenAI?",
    "When was Sam Bankman-Fried arrested?",
    "How much did Amazon invest in Anthropic?",
    "How many people did Spotify lay off in December 2023?",
    "What fine did Binance agree to pay?",
    "Which team won the Cricket World Cup in 2023?",
    "Who founded the company that Caroline Ellison led?",
    "How much did Google pay to be the default search engine in 2021?",
    "Who is Taylor Swift dating?",
    "When did Matthew Perry die?",
    "What did Microsoft pay for Activision Blizzard?",
    "Who is the speaker of the House?",
    "How much does the Steam Deck OLED cost?",
    "When was Gemini launched?",
    "Who won the Ballon d'Or in 2023?",
)
ASPECTS = (
    "passengers", "fares", "the quay wall", "the survey", "the contract", "the opening day",
    "the hearing", "the auditor", "journey times", "the depot", "the budget", "the council",
    "the ferry", "the contractor", "the delay",
)  # fmt: skip
STEMS = ("Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple", "Rowan", "Willow", "Poplar")
TOWNS = [stem + end for stem in STEMS for end in ("by", "ford", "gate", "ham", "wick")]
THINGS = (
    "pupils", "bakeries", "bridges", "doctors", "farms", "lamps", "hotels", "orchards", "wells",
    "taxis", "gardens", "churches", "horses", "beehives", "shops", "fountains", "dentists", "mills",
    "statues", "choirs", "ponds", "barns", "kiosks", "sheep", "pubs", "lawyers", "chimneys",
    "allotments", "nurses", "pianos", "canoes", "tractors", "goats", "florists", "windmills",
    "teachers", "benches", "cinemas", "plumbers", "vineyards", "kilns", "tailors", "ducks",
    "libraries", "quarries",
)  # fmt: skip


def related_questions():
    """These find the first answer's sources and statements again."""
    forms = ("What is said of {} of the Harbour Line?", "Who spoke about {} in Vellmouth?")
    return [form.format(aspect) for form in forms for aspect in ASPECTS]


def disputed_questions(folder, count=EARLIER):
    """Write two sources that disagree for each of them."""
    folder.mkdir(parents=True)
    subjects = list(zip(TOWNS, THINGS, strict=True))[:count]
    for number, (town, things) in enumerate(subjects):
        for paper, figure in (("Gazette", 300 + number), ("Herald", 350 + number)):
            text = f"# {town} {paper}\n\n{town} has {figure} {things}.\n"
            (folder / f"{town}-{paper}.md").write_text(text)
    return [f"How many {things} does {town} have?" for town, things in subjects]


def follow_up(session, question):
    """Return its CPU seconds."""
    started = time.process_time()
    session.ask(question)
    asyncio.run(session.run())
    return time.process_time() - started


def command(*arguments, local_models="off"):
    """Return the CPU seconds of a whole command."""
    before = os.times()
    subprocess.run(
        [sys.executable, "-m", "graphresearcher.tui", *arguments],
        env={**os.environ, "GRAPHRESEARCHER_LOCAL_MODELS": local_models},
        capture_output=True,
        check=True,
    )
    return sum(os.times()[2:4]) - sum(before[2:4])


def earlier_questions(news):
    titles = [read_file(path).title for path in sorted(walk([news]))[::20][:EARLIER]]
    return [f"What is known about {title}?" for title in titles]


def started(docs):
    """Return an open research that has answered its first question."""
    settings = replace(load_settings(), engine="offline", local_models="off")
    session = Session.start(settings, FIRST, docs=docs)
    asyncio.run(session.run())
    return session


def ask(session, question, local_models):
    """Close a research, and return the CPU seconds of the command that follows it up."""
    session.close()
    return command("ask", question, "--id", session.graph.id, local_models=local_models)


def in_turns(cost, questions, long, docs):
    """Return the mean cost of a first follow-up, and of the same in the long research.

    They take turns to go first, so that drift and cold caches slow both.
    """
    first, later = [], []
    for number, question in enumerate(questions):
        with started(docs) as new:
            for spent, session in [(first, new), (later, long)][:: -1 if number % 2 else 1]:
                spent.append(cost(session, question))
    return mean(first), mean(later)


def costs(earlier, timed, docs):
    """Yield each way of asking, with its cost in a new research and in one that has asked more."""
    with started(docs) as long:
        for question in earlier:
            follow_up(long, question)
        for way, cost, questions in (
            ("in an open research", follow_up, timed[:8]),
            ("as a command", partial(ask, local_models="off"), timed[8:12]),
            ("as a command with the local models", partial(ask, local_models=""), timed[12:]),
        ):
            yield way, *in_turns(cost, questions, long, docs)


def measure(data):
    """Read plainly but for the last way, since the models' constant cost hides the growth."""
    news, towns = data / "news", Path(load_settings().home, "disputes")
    disputed = disputed_questions(towns, EARLIER + len(TIMED))
    for kind, earlier, timed, docs in (
        ("on other subjects", earlier_questions(news), TIMED, [news]),
        ("that each add a conflict", disputed[:EARLIER], disputed[EARLIER:], [news, towns]),
    ):
        for way, early, late in costs(earlier, timed, docs):
            name = f"A follow-up after {EARLIER} {kind}, {way}"
            yield Figure(name, late, "s", early, "one at first", at_most=1.3)

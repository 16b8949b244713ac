"""What a follow-up costs at the start of a research, and after 30 others."""

import asyncio
import time
from dataclasses import replace
from pathlib import Path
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
ASPECTS = (
    "passengers", "fares", "the quay wall", "the survey", "the contract", "the opening day",
    "the hearing", "the auditor", "journey times", "the depot", "the budget", "the council",
    "the ferry", "the contractor", "the delay",
)  # fmt: skip
STEMS = ("Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple")
TOWNS = [stem + end for stem in STEMS for end in ("by", "ford", "gate", "ham", "wick")]
THINGS = (
    "pupils", "bakeries", "bridges", "doctors", "farms", "lamps", "hotels", "orchards", "wells",
    "taxis", "gardens", "churches", "horses", "beehives", "shops", "fountains", "dentists", "mills",
    "statues", "choirs", "ponds", "barns", "kiosks", "sheep", "pubs", "lawyers", "chimneys",
    "allotments", "nurses", "pianos",
)  # fmt: skip


def related_questions():
    """These find the first answer's sources and statements again."""
    forms = ("What is said of {} of the Harbour Line?", "Who spoke about {} in Vellmouth?")
    return [form.format(aspect) for form in forms for aspect in ASPECTS]


def disputed_questions(folder):
    """Write two sources that disagree for each of them."""
    folder.mkdir(parents=True)
    subjects = list(zip(TOWNS, THINGS, strict=True))
    for number, (town, things) in enumerate(subjects):
        for paper, count in (("Gazette", 300 + number), ("Herald", 350 + number)):
            text = f"# {town} {paper}\n\n{town} has {count} {things}.\n"
            (folder / f"{town}-{paper}.md").write_text(text)
    return [f"How many {things} does {town} have?" for town, things in subjects]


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


def with_conflicts(news):
    """Return the median cost of the first five and the last five that each add a conflict."""
    settings = replace(load_settings(), engine="offline", local_models="off")
    towns = Path(settings.home, "disputes")
    first, *others = disputed_questions(towns)
    with Session.start(settings, first, docs=[news, towns]) as session:
        asyncio.run(session.run())
        costs = [follow_up(session, question) for question in others]
    return median(costs[:5]), median(costs[-5:])


def measure(data):
    """Read plainly, since the models' constant cost would hide the growth."""
    news = data / "news"
    early = after([], news)
    late = after(earlier_questions(news), news)
    yield Figure(f"A follow-up after {EARLIER}", late, "s", early, "one at first", at_most=1.3)
    early, late = with_conflicts(news)
    name = "A follow-up that adds a conflict, after 24 such"
    yield Figure(name, late, "s", early, "one at first", at_most=1.3)

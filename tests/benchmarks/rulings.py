"""What a ruling on the first answer costs at once, and after 30 follow-ups."""

import asyncio
import shutil
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.store.naming import find_source_or_statement
from graphresearcher.store.views.conflicts import conflict_views
from tests.benchmarks.figures import Figure
from tests.benchmarks.follow_ups import (
    EARLIER,
    command,
    disputed_questions,
    earlier_questions,
    follow_up,
    related_questions,
)
from tests.support.kill_scenarios import EXAMPLE

RUNS = 9
LATER = {"late": "other subjects", "related": "its subject", "disputed": "disputed subjects"}


def first_conflict(graph):
    """Return the worst conflict of the first question."""
    asked = graph.requests()[0].has_query
    return next(one.id for one in conflict_views(graph) if one.query in asked)


def as_command(settings, name, action):
    """Return the CPU seconds of the whole command."""
    arguments = {"distrust": ["distrust", "1"], "rule": ["rule", "1", "--prefer", "2"]}[action]
    return command(*arguments, "--id", name)


def while_open(settings, name, action):
    """Return the CPU seconds of a ruling and of the rewrite, where a note has been made before."""
    with Session.open(settings, name) as session:
        conflict = first_conflict(session.graph)
        source = find_source_or_statement(session.graph, "1")
        session.editor.note(conflict, "To be decided.")
        started = time.process_time()
        if action == "rule":
            session.editor.rule(conflict, "prefer", 2)
        else:
            session.editor.reject(source)
        asyncio.run(session.update_report())
        return time.process_time() - started


def figures(settings):
    """Each ruling is made on a new copy, so that it has a section to write again."""
    researches, kept = (Path(settings.home, name) for name in ("researches", "kept"))
    shutil.copytree(researches, kept)
    for action in ("distrust", "rule"):
        for way, timed in (("as a command", as_command), ("in an open research", while_open)):
            runs = []
            for _ in range(RUNS):
                shutil.rmtree(researches)
                shutil.copytree(kept, researches)
                runs.append([timed(settings, name, action) for name in ("early", *LATER)])
            early, *later = map(median, zip(*runs, strict=True))
            for subjects, late in zip(LATER.values(), later, strict=True):
                name = f"{action} after {EARLIER} follow-ups on {subjects}, {way}"
                yield Figure(name, late, "s", early, "one at first", at_most=1.3)


def make_researches(settings, news):
    towns = Path(settings.home, "towns")
    for name, docs, questions in (
        ("early", [news, EXAMPLE], []),
        ("late", [news, EXAMPLE], earlier_questions(news)),
        ("related", [news, EXAMPLE], related_questions()),
        ("disputed", [news, EXAMPLE, towns], disputed_questions(towns)),
    ):
        with Session.start(
            settings, "What did the Harbour Line cost?", docs=docs, name=name
        ) as one:
            asyncio.run(one.run())
            for question in questions:
                follow_up(one, question)


def measure(data):
    """Read plainly, since the models' constant cost would hide the growth."""
    settings = replace(load_settings(), engine="offline", local_models="off")
    make_researches(settings, data / "news")
    yield from figures(settings)

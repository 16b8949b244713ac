"""A corpus about three bridges, and a model that answers the prompts of grids and timelines."""

import json
import re

from graphresearcher.agents.engines.llm.prompts import prompt
from tests.support.model import Asked, Scripted, figure, overlap
from tests.support.research import write_document

COST, OPENING = "How much did it cost?", "When did it open?"
ROWS = ("Varn bridge", "Osk bridge", "Lund bridge")
BRIDGES = {
    "varn.md": (
        "The Varn bridge",
        "State Audit Office",
        "2024-05-02",
        "The bridge cost €412 million.\n\nThe bridge opened on 17 September 2023.",
    ),
    "osk.md": (
        "Crossings of the north",
        "Coast Courier",
        "2024-06-01",
        "The Osk bridge cost €95 million.\n\nThe Osk bridge opened on 3 May 1998.",
    ),
    "lund.md": (
        "A quiet crossing",
        "Lund Post",
        "2024-07-01",
        "The Lund bridge opened on 8 June 2011.\n\n"
        "The bill for the Lund bridge came to €7 million.",
    ),
}
RIVAL = (
    "gazette.md",
    "Bill arrives",
    "Varn Gazette",
    "2024-05-09",
    "The Varn bridge cost €365 million.",
)
_DATE = re.compile(r"(?:\d+ )?[A-Z][a-z]+ \d{4}|on [A-Z][a-z]+day|last month")


def write_bridges(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, document in BRIDGES.items():
        write_document(folder, name, *document)
    return folder


def flags(rows=ROWS, columns=(COST, OPENING)):
    pairs = [*(("--row", one) for one in rows), *(("--column", one) for one in columns)]
    return [word for pair in pairs for word in pair]


def texts(result):
    """The first grid's cells by the label of their row."""
    rows = result["tables"][0]["rows"]
    return {row["label"]: [cell["text"] for cell in row["cells"]] for row in rows}


def cells(asked):
    entries = []
    for column, question in asked.numbered(r"Column (\d+): (.*)").items():
        for number, text in asked.numbered().items():
            date = _DATE.search(text)
            answer = (date and date[0]) if question.startswith("When") else figure(text)
            if answer and overlap(question, text) >= 0.5:
                entries.append({"column": column, "sentences": [number], "answer": answer})
    return {"cells": entries}


def rows(asked):
    named = ((n, re.search(r"(?!The)[A-Z]\w+ bridge", t)) for n, t in asked.numbered().items())
    return {"rows": [{"name": found[0], "sentence": n} for n, found in named if found]}


def events(asked):
    dated = ((n, text, _DATE.search(text)) for n, text in asked.numbered().items())
    return {"events": [{"sentences": [n], "text": t, "when": d and d[0]} for n, t, d in dated]}


def same_events(asked):
    groups = {}
    for number, line in asked.numbered().items():
        groups.setdefault(re.search(r"opened|closed|$", line)[0], []).append(number)
    return {"groups": [{"accounts": numbers} for verb, numbers in groups.items() if verb]}


STEPS = {step.__name__: step for step in (cells, rows, events, same_events)}


class GridModel(Scripted):
    """The stand-in, which also takes hooks for these steps."""

    def __init__(self, **hooks):
        super().__init__(**{name: hook for name, hook in hooks.items() if name not in STEPS})
        self.hooks = hooks

    def __call__(self, request):
        step = next((name for name in STEPS if prompt(name) in request.prompt), None)
        if step is None:
            return super().__call__(request)
        asked = Asked(step, request.user)
        self.asked.append(asked)
        reply = self.hooks.get(step, lambda _, own: own)(asked, STEPS[step](asked))
        return json.dumps(reply) if isinstance(reply, dict) else reply

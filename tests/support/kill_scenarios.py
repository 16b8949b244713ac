"""The commands that are killed, each with what must hold afterwards.

A scenario runs its command once to the end, and holds every killed run against that one.
"""

import json
import os
import re
import shutil
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path

from pyoxigraph import Store

from graphresearcher.store import Workspace
from graphresearcher.store.audit import audit, content_failures
from graphresearcher.store.views.result import read_result
from graphresearcher.tui.cli import main
from tests.support.kills import traced

EXAMPLE = Path(__file__).parents[2] / "examples" / "harbour-line"
QUESTION = "What did the Harbour Line cost, when did it open, and how many people ride it?"
_ID = re.compile(r"(?:urn:uuid:)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_UNORDERED = ("evidence", "sources", "changes", "supported_by", "statements")


def run(*arguments):
    """Run a command in this process, and return what it prints. It must succeed."""
    out, err = (TextIOWrapper(BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(one) for one in arguments])
    assert status == 0, f"{arguments[0]} fails: {err.buffer.getvalue().decode()}"
    return out.buffer.getvalue().decode()


class Scenario:
    """A command on the workspace as it is now."""

    prepare = None

    def __init__(self, *arguments):
        self.arguments = arguments
        self._home = Path(os.environ["GRAPHRESEARCHER_HOME"])
        self._home.mkdir(exist_ok=True)
        self._start = shutil.copytree(self._home, Path(f"start-{id(self)}").absolute())
        self._triples = self._stored() or set()
        self.whole = traced(arguments)
        assert self.whole.status == 0, self.whole.output
        self._outcome = self._read_outcome()

    def reset(self):
        shutil.rmtree(self._home)
        shutil.copytree(self._start, self._home)

    def check(self, killed, *, shacl=True):
        """Raise AssertionError if the kill has lost anything."""
        stored = self._stored()
        if stored is None:
            assert not killed.output, "The user saw a research begin, and it is not listed."
        else:
            self._check_commits(killed, stored)
            with Workspace().read() as graph:
                failures = (audit if shacl else content_failures)(graph)
            assert not failures, f"The audit fails after the kill: {failures}"
        run(*(self.arguments if stored in (None, self._triples) else ["resume"]))
        with Workspace().read() as graph:
            failures = content_failures(graph)
        assert not failures, f"The audit fails after resuming: {failures}"
        outcome = self._read_outcome()
        different = {k: (v, outcome[k]) for k, v in self._outcome.items() if v != outcome[k]}
        assert not different, f"It ends otherwise than without the kill: {different}"

    def _check_commits(self, killed, stored):
        """The graph is the replay of all finished commits, with or without the one under way."""
        updates, finished = killed.details("begun"), len(killed.details("committed"))
        replay = Store()
        replay.extend(self._triples)
        for update in updates[:finished]:
            replay.update(update)
        allowed = [_but_status(replay)]
        for update in updates[finished:]:
            replay.update(update)
            allowed.append(_but_status(replay))
        assert _but_status(stored) in allowed, "The graph is not what had been committed."

    def _stored(self):
        if not Workspace().list_researches():
            return None
        with Workspace().read() as graph:
            return set(graph.reader.match(None, None, None))

    def _read_outcome(self):
        """All of `--json` but ids and usage, and how many nodes each class has."""
        with Workspace().read() as graph:
            result = json.loads(_ID.sub("", read_result(graph).to_json()))
            nodes = Counter(type(node).__name__ for node in graph.search_nodes())
        return _ordered({**result, "usage": None, "nodes": nodes})


def _but_status(quads):
    """Opening a killed research marks its run as interrupted."""
    return {str(quad).replace('status> "running"', 'status> "interrupted"') for quad in quads}


def _ordered(value):
    """Sort the lists whose order follows ids, which differ from one research to the next."""
    if isinstance(value, list):
        return [_ordered(one) for one in value]
    if not isinstance(value, dict):
        return value
    ordered = {key: _ordered(one) for key, one in value.items()}
    return {
        key: sorted(one, key=repr) if key in _UNORDERED and isinstance(one, list) else one
        for key, one in ordered.items()
    }


def research(docs, question):
    return Scenario("research", question, "--docs", docs)


def grid(docs, _):
    columns = ("--column", "What did it cost?", "--column", "When did it open?")
    return Scenario("compare", "--each-document", *columns, "--docs", docs)


def edit(docs, question):
    """Add a section with a true and a false sentence, through a file."""
    run("research", question, "--docs", docs)
    text = run("edit", "-o", "-")
    citation, quoted = re.search(r"(\[@\w+\]) “(.+?)”", text).groups()
    added = f"## My summary\n\n{quoted} {citation}\n\nIt cost €7 billion. {citation}\n\n## Answer"
    path = Path("report.md").absolute()
    path.write_text(text.replace("## Answer", added), encoding="utf-8")
    return Scenario("edit", path)


def correction(docs, question):
    run("research", question, "--docs", docs)
    return Scenario("source", "1", "--date", "2025-03-01")


def ruling(docs, question):
    run("research", question, "--docs", docs)
    return Scenario("rule", "1", "--prefer", "2")


def refresh(docs, question):
    """Refresh after a disputed figure has been ruled on, and has then changed in its source."""
    docs = shutil.copytree(docs, Path("changing").absolute())
    run("research", question, "--docs", docs)
    run("rule", "1", "--prefer", "1")
    for path in (one for one in docs.iterdir() if one.suffix in (".md", ".txt", ".html")):
        path.write_bytes(path.read_bytes().replace(b"365", b"371").replace(b"16 S", b"19 S"))
    return Scenario("refresh")

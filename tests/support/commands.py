"""Fixtures for running the real command, on either engine."""

import json
from dataclasses import dataclass

import pytest

from graphresearcher.store import Workspace
from graphresearcher.store.audit import audit, content_failures
from graphresearcher.tui.cli import main
from tests.support.model import Scripted
from tests.support.research import write_corpus
from tests.support.servers import OpenAIServer


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def command(capsys):
    """Run `graphresearcher ARGUMENTS` in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def docs(tmp_path):
    return write_corpus(tmp_path / "docs")


@pytest.fixture
def serve_model(monkeypatch):
    """Start a loopback model with these hooks, and point the settings at it."""
    started = []

    def start(delay=0.0, **hooks):
        scripted = Scripted(**hooks)
        server = OpenAIServer(scripted, delay=delay).__enter__()
        server.model = scripted
        started.append(server)
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        return server

    yield start
    for server in started:
        server.__exit__()


@pytest.fixture(params=["offline", "llm"])
def model(request, serve_model):
    """Run a test on both engines. It is the model's server, or None."""
    return serve_model() if request.param == "llm" else None


def asserted(result):
    """All that a result's report puts forward as a finding or an inference, with its quotes."""
    quotes = {evidence["id"]: evidence["quote"] for evidence in result["evidence"]}
    return "\n".join(
        text
        for section in result["sections"]
        for sentence in section["sentences"]
        if sentence["kind"] != "process"
        for text in (sentence["text"], *(quotes[one] for one in sentence["evidence"]))
    )


def wording(result):
    """The text of each section, by its title."""
    return {
        section["title"]: " ".join(sentence["text"] for sentence in section["sentences"])
        for section in result["sections"]
    }


def assert_sound(research=None, *, shacl=True):
    """Hold a research against its hashes, offsets, citations and shapes."""
    with Workspace().read(research) as graph:
        assert (audit if shacl else content_failures)(graph) == []

"""Whole researches through the real command and clients, against servers that misbehave."""

import pytest

from tests.support.research import QUESTION


@pytest.fixture
def research(command, docs):
    """Research the small corpus, and return the result."""

    def run(*options, question=QUESTION):
        return command("research", question, "--docs", docs, "--json", *options).json

    return run

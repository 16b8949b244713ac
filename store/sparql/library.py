"""The saved queries: the agents' own questions, and those for analysts.

A line `VALUES ?name { UNDEF }` is a parameter. Left as it is, it matches everything.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from pyoxigraph import Literal

from ...ontology.errors import UsageError
from ...ontology.terms import URN
from ...ontology.text import normalise
from .. import codec

FOLDER = Path(__file__).parents[1] / "queries"
_PARAMETER = re.compile(r"VALUES \?(\w+) \{ UNDEF \}")


@cache
def saved_query(name: str) -> str:
    """Return the text of a saved query."""
    if name not in _names():
        raise UsageError(f"No saved query is called {name!r}. There are: {', '.join(_names())}.")
    return (FOLDER / f"{name}.rq").read_text(encoding="utf-8")


def saved_queries() -> dict[str, str]:
    """Return each saved query's name with its description, which is its first line."""
    return {name: saved_query(name).partition("\n")[0].lstrip("# ") for name in _names()}


def parameters(text: str) -> list[str]:
    """Return the names of a query's parameters."""
    return list(dict.fromkeys(_PARAMETER.findall(text)))


def bind(text: str, name: str, ids: Iterable[str]) -> str:
    """Limit a query's parameter to these nodes."""
    return _fill(text, name, " ".join(str(codec.iri(one)) for one in ids))


def bind_words(text: str, name: str, words: str) -> str:
    """Set a query's parameter to what a user typed: a node's whole id, or else a string."""
    if words.startswith(URN):
        return bind(text, name, [words])
    return _fill(text, name, str(Literal(normalise(words))))


def _fill(text: str, name: str, terms: str) -> str:
    if name not in parameters(text):
        known = ", ".join(parameters(text)) or "none"
        raise UsageError(f"The query has no parameter {name!r}. It has: {known}.")
    return text.replace(f"VALUES ?{name} {{ UNDEF }}", f"VALUES ?{name} {{ {terms} }}")


def _names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.rq"))

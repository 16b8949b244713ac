"""The saved queries: the agents' own questions, and those for analysts.

A line `VALUES ?name { UNDEF }` is a parameter. Left as it is, it matches everything.
It takes words, unless the comment `# id` or `# date` follows it.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from pyoxigraph import Literal

from ...ontology.errors import UsageError
from ...ontology.terms import URN
from ...ontology.text import one_line
from ...ontology.values import PartialDate
from .. import codec

FOLDER = Path(__file__).parents[1] / "queries"
_PARAMETER = re.compile(r"VALUES \?(\w+) \{ UNDEF \}(?: +# (id|date)\b)?")
_ID_START = re.compile("[0-9a-f][0-9a-f-]{3,35}")


@cache
def saved_query(name: str) -> str:
    """Return the text of a saved query."""
    if name not in _names():
        raise UsageError(f"No saved query is called {name!r}. There are: {', '.join(_names())}.")
    return (FOLDER / f"{name}.rq").read_text(encoding="utf-8")


def saved_queries() -> dict[str, str]:
    """Return each saved query's name with its description, which is its first line."""
    return {name: saved_query(name).partition("\n")[0].lstrip("# ") for name in _names()}


def parameters(text: str) -> dict[str, str]:
    """Return each of a query's parameters with what it takes: words, id or date."""
    return {name: kind or "words" for name, kind in _PARAMETER.findall(text)}


def bind(text: str, name: str, ids: Iterable[str]) -> str:
    """Limit a query's parameter to these nodes."""
    terms = " ".join(str(codec.iri(one)) for one in ids)
    return _fill(text, name, f"VALUES ?{name} {{ {terms} }}")


def bind_words(text: str, name: str, words: str) -> str:
    """Set a query's parameter to what a user typed."""
    kind, words = parameters(text).get(name), one_line(words)
    if kind == "date" and PartialDate.parse(words) != words:
        raise UsageError(f"Write {name} as 2024, 2024-05 or 2024-05-02, not {words!r}.")
    if kind != "id":
        return _fill(text, name, f"VALUES ?{name} {{ {Literal(words)} }}")
    if not _ID_START.fullmatch(start := words.lower().removeprefix(URN)):
        raise UsageError(f"Give {name} an id as a table shows it, not {words!r}.")
    found = f'?{name} a [] FILTER STRSTARTS(STR(?{name}), "{URN}{start}")'
    return _fill(text, name, f"{{ SELECT DISTINCT ?{name} {{ {found} }} }}")


def _fill(text: str, name: str, pattern: str) -> str:
    if name not in parameters(text):
        known = ", ".join(parameters(text)) or "none"
        raise UsageError(f"The query has no parameter {name!r}. It has: {known}.")
    return text.replace(f"VALUES ?{name} {{ UNDEF }}", pattern)


def _names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.rq"))

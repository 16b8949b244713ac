"""The saved queries as users list them and set their parameters."""

import re

from pyoxigraph import Literal

from ...ontology.errors import UsageError
from ...ontology.terms import URN
from ...ontology.text import one_line
from ...ontology.values import PartialDate
from ..queries import names, parameters, replace_parameter, saved_query

_AGENTS = ("Orchestrator", "Searcher", "Verifier", "Reporter")
_ASKED_BY = re.compile(r".*\n# Asked by: (.*)")
_ID_START = re.compile("[0-9a-f][0-9a-f-]{3,35}")


def saved_queries() -> dict[str, str]:
    """Return each saved query's name with its description, which is its first line."""
    return {name: saved_query(name).partition("\n")[0].lstrip("# ") for name in names()}


def saved_query_groups() -> dict[str, dict[str, str]]:
    """Return `saved_queries` by heading: those for analysts, then each agent's."""
    groups: dict[str | None, dict[str, str]] = {agent: {} for agent in (None, *_AGENTS)}
    for name, description in saved_queries().items():
        asked = _ASKED_BY.match(saved_query(name))
        groups[asked[1] if asked else None][name] = description
    return {
        f"Asked by the {agent}" if agent else "For analysts": queries
        for agent, queries in groups.items()
        if queries
    }


def bind_words(text: str, name: str, words: str) -> str:
    """Set a query's parameter to what a user typed."""
    kind, words = parameters(text).get(name), one_line(words)
    if kind == "date" and PartialDate.parse(words) != words:
        raise UsageError(f"Write {name} as 2024, 2024-05 or 2024-05-02, not {words!r}.")
    if kind != "id":
        return replace_parameter(text, name, f"VALUES ?{name} {{ {Literal(words)} }}")
    if not _ID_START.fullmatch(start := words.lower().removeprefix(URN)):
        raise UsageError(f"Give {name} an id as a table shows it, not {words!r}.")
    found = f'?{name} a [] FILTER STRSTARTS(STR(?{name}), "{URN}{start}")'
    return replace_parameter(text, name, f"{{ SELECT DISTINCT ?{name} {{ {found} }} }}")

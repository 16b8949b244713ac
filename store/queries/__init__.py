"""The saved queries: the agents' questions to the graph, and queries for analysts.

The first line of a file describes it. A second line such as `# Asked by: Verifier` names the
agent that runs it. A line `VALUES ?name { UNDEF }` is a parameter, which matches everything until
it is bound. It takes words, unless the comment `# id` or `# date` follows it.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ...ontology.errors import UsageError
from .. import codec

_FOLDER = Path(__file__).parent
_PARAMETER = re.compile(r"VALUES \?(\w+) \{ UNDEF \}(?: +# (id|date)\b)?")


def names() -> list[str]:
    """Return the names of the saved queries, sorted."""
    return sorted(path.stem for path in _FOLDER.glob("*.rq"))


@cache
def saved_query(name: str) -> str:
    """Return the text of a saved query."""
    if name not in names():
        raise UsageError(f"No saved query is called {name!r}. There are: {', '.join(names())}.")
    return (_FOLDER / f"{name}.rq").read_text(encoding="utf-8")


def parameters(text: str) -> dict[str, str]:
    """Return each of a query's parameters with what it takes: words, id or date."""
    return {name: kind or "words" for name, kind in _PARAMETER.findall(text)}


def bind(text: str, name: str, ids: Iterable[str]) -> str:
    """Limit a query's parameter to these nodes."""
    terms = " ".join(str(codec.iri(one)) for one in ids)
    return replace_parameter(text, name, f"VALUES ?{name} {{ {terms} }}")


def replace_parameter(text: str, name: str, pattern: str) -> str:
    """Put a graph pattern in the place of a parameter."""
    if name not in parameters(text):
        known = ", ".join(parameters(text)) or "none"
        raise UsageError(f"The query has no parameter {name!r}. It has: {known}.")
    return text.replace(f"VALUES ?{name} {{ UNDEF }}", pattern)

"""The saved queries: the agents' own questions, and those for analysts.

A line `VALUES ?name { UNDEF }` is a parameter. Left as it is, it matches everything.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .. import codec
from ..errors import SparqlError

FOLDER = Path(__file__).parents[1] / "queries"


@cache
def saved_query(name: str) -> str:
    """Return the text of a saved query."""
    names = sorted(path.stem for path in FOLDER.glob("*.rq"))
    if name not in names:
        raise SparqlError(f"No saved query is called {name!r}. There are: {', '.join(names)}.")
    return (FOLDER / f"{name}.rq").read_text(encoding="utf-8")


def bind(text: str, name: str, ids: Iterable[str]) -> str:
    """Limit a query's parameter to these nodes."""
    blank = f"VALUES ?{name} {{ UNDEF }}"
    if blank not in text:
        raise SparqlError(f"The query has no parameter ?{name}.")
    return text.replace(blank, f"VALUES ?{name} {{ {' '.join(str(codec.iri(i)) for i in ids)} }}")

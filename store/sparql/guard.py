"""Keeps a query from writing and from reaching the network."""

import re

from pyoxigraph import Store

from ...ontology.terms import PREFIXES
from ..errors import SparqlError

_SERVICE = re.compile("service", re.IGNORECASE)


def check_query(text: str) -> None:
    """Raise SparqlError unless the text is a query that parses and calls no SERVICE."""
    # Oxigraph cannot switch SERVICE off, and no word-boundary pattern finds every spelling of it.
    # With the letters changed, only the keyword stops parsing: names and strings still do.
    try:
        Store().query(_SERVICE.sub("servize", text), prefixes=PREFIXES)
    except SyntaxError as error:
        raise SparqlError(f"Only read-only queries without SERVICE can run here: {error}") from None

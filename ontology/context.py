"""The JSON-LD context, derived from the records.

A `gr:` name is written bare and any other with its prefix. An edge's value is an id, and a property
that can have several values always has a list.
"""

from collections import defaultdict
from datetime import datetime
from functools import cache

from .node import Json, Property, properties
from .records import CLASSES
from .terms import GR, PREFIXES, shorten

_DATATYPES: dict[object, str] = {float: "xsd:decimal", datetime: "xsd:dateTime", Json: "rdf:JSON"}


def term(iri: str) -> str:
    """Return the name that a class or property has in JSON-LD."""
    name = shorten(iri)
    local = name.removeprefix("gr:")
    if name != iri and not local.replace(":", "", 1).isalnum():
        return iri
    return name if local in PREFIXES else local


@cache
def definitions() -> dict[str, dict[str, str]]:
    """Return the `@type` and `@container` of each term that has either."""
    uses: dict[str, list[Property]] = defaultdict(list)
    for kind in CLASSES.values():
        for prop in properties(kind).values():
            uses[term(prop.iri)].append(prop)
    defined = {name: _definition(props) for name, props in sorted(uses.items())}
    return {name: definition for name, definition in defined.items() if definition}


def context() -> dict[str, object]:
    """Return the context that every JSON-LD export holds inline."""
    return {"@vocab": GR, **PREFIXES, **definitions()}


def _definition(uses: list[Property]) -> dict[str, str]:
    types = {"@id" if prop.link else _DATATYPES.get(one) for prop in uses for one in prop.types}
    only = types.pop() if len(types) == 1 else None
    return {
        **({"@type": only} if only else {}),
        **({"@container": "@set"} if any(prop.many for prop in uses) else {}),
    }

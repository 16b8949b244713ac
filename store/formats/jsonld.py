"""Stable, compacted JSON-LD with its context inline."""

import json
import re
from collections.abc import Iterable

from pyoxigraph import Literal, NamedNode, Triple

from ...ontology.context import context, definitions, term
from ...ontology.errors import UsageError
from ...ontology.terms import shorten
from ..codec import RDF_TYPE
from .layout import Description, Term, describe

# What every JSON parser reads back exactly.
_NATIVE = {
    "xsd:boolean": re.compile("true|false"),
    "xsd:integer": re.compile("0|-?[1-9][0-9]{0,14}"),
}


def write_jsonld(triples: Iterable[Triple]) -> str:
    """Return one flat object for each node."""
    document = {"@context": context(), "@graph": [_node(node) for node in describe(triples)]}
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _node(node: Description) -> dict[str, object]:
    written: dict[str, object] = {"@id": _id(node.subject)}
    for predicate, values in node.values.items():
        if predicate == RDF_TYPE.value and all(isinstance(one, NamedNode) for one in values):
            written["@type"] = [term(_id(one)) for one in values]
            continue
        name = term(predicate)
        definition = definitions().get(name, {})
        items = [_value(one, definition.get("@type")) for one in values]
        written[name] = items if len(items) > 1 or "@container" in definition else items[0]
    return written


def _id(node: Term) -> str:
    if isinstance(node, Triple):
        raise UsageError("JSON-LD cannot hold triple terms. Choose turtle.")
    return node.value if isinstance(node, NamedNode) else str(node)


def _value(value: Term, implied: str | None) -> object:
    if not isinstance(value, Literal):
        return _id(value) if implied == "@id" else {"@id": _id(value)}
    if value.language:
        return {"@value": value.value, "@language": value.language}
    datatype = shorten(value.datatype.value)
    if datatype == (implied or "xsd:string"):
        return value.value
    if not implied and datatype in _NATIVE and _NATIVE[datatype].fullmatch(value.value):
        return json.loads(value.value)
    return {"@value": value.value, "@type": datatype}

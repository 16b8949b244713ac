r"""Stable Turtle and N-Triples.

Oxigraph's Turtle is unsorted, and rdflib's is invalid for some strings. Here Oxigraph writes each
string and IRI, and only the layout is ours. A line break in a text is always `\n`, so that a tool
which changes a file's line ends changes no hash.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from pyoxigraph import Literal, NamedNode, Triple

from ...ontology.terms import PREFIXES, expand, shorten
from ..codec import RDF_TYPE
from .layout import Description, Term, describe

_PREFIXED = re.compile(r"[a-z]+:[A-Za-z]\w*", re.ASCII)
_BARE = {
    expand("xsd:boolean"): re.compile("true|false"),
    expand("xsd:integer"): re.compile("-?[0-9]+"),
    expand("xsd:decimal"): re.compile(r"-?[0-9]+\.[0-9]+"),
}
_LINE = 100


def write_ntriples(triples: Iterable[Triple]) -> str:
    """Return one sorted line for each triple."""
    return "".join(sorted(f"{triple} .\n" for triple in triples))


def write_turtle(triples: Iterable[Triple]) -> str:
    """Return a paragraph for each node, under a heading for each class."""
    parts = ["".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items())]
    for kind, nodes in groupby(describe(triples), key=lambda node: node.kind):
        if kind:
            parts.append(f"# {kind.__name__}\n")
        parts += map(_paragraph, nodes)
    return "\n".join(parts)


def _paragraph(node: Description) -> str:
    lines: list[str] = []
    for predicate, values in node.values.items():
        verb = "a" if predicate == RDF_TYPE.value else _name(predicate)
        objects = [_term(value) for value in values]
        comma = ", " if sum(map(len, objects)) < _LINE - 20 else ",\n        "
        lines.append(f"{verb} {comma.join(objects)}")
    return f"{_term(node.subject)} " + " ;\n    ".join(lines) + " .\n"


def _name(iri: str) -> str:
    name = shorten(iri)
    return name if name != iri and _PREFIXED.fullmatch(name) else f"<{iri}>"


def _term(term: Term) -> str:
    if isinstance(term, NamedNode):
        return _name(term.value)
    if isinstance(term, Triple):
        return f"<<( {term} )>>"
    written = str(term)
    if not isinstance(term, Literal) or not written.endswith(">"):
        return written
    datatype = term.datatype.value
    if datatype in _BARE and _BARE[datatype].fullmatch(term.value):
        return term.value
    return f"{Literal(term.value)}^^{_name(datatype)}"

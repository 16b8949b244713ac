"""A research as an rdflib graph."""

import rdflib
from pyoxigraph import Literal, NamedNode

from ...ontology.terms import PREFIXES
from ..reading import GraphReader

_STRING = PREFIXES["xsd"] + "string"


def to_rdflib(reader: GraphReader) -> rdflib.Graph:
    """Return a copy of all triples, with the vocabulary's prefixes bound."""
    copy = rdflib.Graph(bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        copy.bind(prefix, namespace)
    for quad in reader.match(None, None, None):
        copy.add((_term(quad.subject), _term(quad.predicate), _term(quad.object)))
    return copy


def _term(term: object) -> rdflib.URIRef | rdflib.Literal:
    if isinstance(term, Literal):
        plain = term.language or term.datatype.value == _STRING
        return rdflib.Literal(term.value, term.language, None if plain else term.datatype.value)
    assert isinstance(term, NamedNode), "A research has no blank nodes or triple terms."
    return rdflib.URIRef(term.value)

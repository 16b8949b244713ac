"""Oxigraph's triples as an rdflib graph."""

from collections.abc import Iterable

import rdflib
from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from ...ontology.terms import PREFIXES

_STRING = PREFIXES["xsd"] + "string"


def to_rdflib(quads: Iterable[Quad]) -> rdflib.Graph:
    """Return a copy of the triples, with the vocabulary's prefixes bound."""
    copy = rdflib.Graph(bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        copy.bind(prefix, namespace)
    for quad in quads:
        copy.add((_term(quad.subject), _term(quad.predicate), _term(quad.object)))
    return copy


def _term(term: object) -> rdflib.URIRef | rdflib.BNode | rdflib.Literal:
    if isinstance(term, BlankNode):
        return rdflib.BNode(term.value)
    if isinstance(term, Literal):
        plain = term.language or term.datatype.value == _STRING
        return rdflib.Literal(term.value, term.language, None if plain else term.datatype.value)
    assert isinstance(term, NamedNode), "There are no triple terms."
    return rdflib.URIRef(term.value)

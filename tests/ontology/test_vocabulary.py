from typing import Literal, get_args, get_origin

import owlrl
import pytest
from rdflib import OWL, RDF, RDFS, SH, Graph, URIRef
from rdflib.collection import Collection

from graphresearcher.ontology.files import shapes, vocabulary
from graphresearcher.ontology.node import properties
from graphresearcher.ontology.records import CLASSES
from graphresearcher.ontology.terms import GR, expand
from tests.support.research import finished

VOCABULARY = Graph().parse(data=vocabulary(), format="turtle")
SHAPES = Graph().parse(data=shapes(), format="turtle")
OWN = [(kind, p) for kind in CLASSES.values() for p in properties(kind).values() if GR in p.iri]


def members(node):
    union = VOCABULARY.value(node, OWL.unionOf)
    return {str(one) for one in (Collection(VOCABULARY, union) if union else [node])}


def test_the_turtle_and_the_records_name_the_same_terms():
    declared = {str(term) for term in VOCABULARY.subjects(RDF.type) if str(term).startswith(GR)}
    assert declared == {iri for iri in CLASSES if GR in iri} | {prop.iri for _, prop in OWN}
    for term in map(URIRef, declared):
        assert VOCABULARY.value(term, RDFS.label) and VOCABULARY.value(term, RDFS.comment)


def test_classes_are_aligned_as_their_records_say():
    for iri, kind in CLASSES.items():
        if GR in iri:
            assert VOCABULARY.value(URIRef(iri), RDFS.subClassOf) == URIRef(expand(kind.also))


def test_domains_and_ranges_are_those_of_the_records():
    for kind, prop in OWN:
        term = URIRef(prop.iri)
        if prop.field != "legacy":
            assert kind.iri() in members(VOCABULARY.value(term, RDFS.domain))
        assert bool(prop.link) == ((term, RDF.type, OWL.ObjectProperty) in VOCABULARY)
        if prop.link:
            assert {GR + c for c in prop.link.classes} <= members(
                VOCABULARY.value(term, RDFS.range)
            )


@pytest.mark.parametrize("kind", CLASSES.values())
def test_the_shapes_hold_each_field(kind):
    stated = list(SHAPES.objects(URIRef(f"{GR}{kind.__name__}Shape"), SH.property))
    for prop in properties(kind).values():
        if prop.field in ("legacy", "identifier"):
            continue
        own = [one for one in stated if SHAPES.value(one, SH.path) == URIRef(prop.iri)]
        assert own, prop.field
        assert any(SHAPES.value(one, SH.minCount) for one in own) == prop.required
        if get_origin(prop.types[0]) is Literal:
            words = Collection(SHAPES, SHAPES.value(own[0], SH["in"]))
            assert tuple(map(str, words)) == get_args(prop.types[0])


def test_no_node_is_inferred_to_be_both_an_entity_and_an_activity(tmp_path):
    prov = """
        @prefix prov: <http://www.w3.org/ns/prov#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        prov:used rdfs:domain prov:Activity ; rdfs:range prov:Entity .
        prov:wasDerivedFrom rdfs:domain prov:Entity ; rdfs:range prov:Entity .
        prov:specializationOf rdfs:domain prov:Entity ; rdfs:range prov:Entity .
    """
    with finished(tmp_path, depth="quick") as session:
        graph = session.graph.to_rdflib() + VOCABULARY
    graph.parse(data=prov, format="turtle")
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    entities, activities = (
        set(graph.subjects(RDF.type, URIRef(expand(name))))
        for name in ("prov:Entity", "prov:Activity")
    )
    assert (None, URIRef(expand("prov:used")), None) in graph
    assert activities and not entities & activities

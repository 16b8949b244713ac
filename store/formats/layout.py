"""One order for nodes, properties and values, so that the same graph gives the same bytes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from ...ontology import records
from ...ontology.node import Node, properties
from ...ontology.terms import expand
from ..codec import RDF_TYPE

Term = NamedNode | BlankNode | Literal | Triple

# From the question to the report, then what that rests on. The long documents come last.
READING_ORDER: list[type[Node]] = [
    *(records.Research, records.UserRequest, records.Run, records.Query),
    *(records.OutlineSection, records.Reading, records.Derivation),
    *(records.ReportSection, records.Sentence, records.Edit, records.Check, records.DraftClaim),
    *(records.Grid, records.GridColumn, records.GridRow, records.GridCell),
    *(records.Timeline, records.TimelineEvent, records.Account),
    *(records.Conflict, records.Side, records.Ruling, records.Analysis, records.Change),
    *(records.Statement, records.Evidence, records.TextQuoteSelector),
    *(records.TextPositionSelector, records.Entity, records.Match, records.SearchRun),
    *(records.Source, records.Citation, records.Assessment, records.Document),
]
_RANKS = {kind: rank for rank, kind in enumerate(READING_ORDER)}
_POSITION, _HAS_SENTENCE, _HAS_SIDE = map(expand, ("gr:position", "gr:hasSentence", "gr:hasSide"))


@dataclass(frozen=True)
class Description:
    """A subject with its record class, if it has one, and its values by property IRI."""

    subject: Term
    kind: type[Node] | None
    values: dict[str, list[Term]]


def describe(triples: Iterable[Triple]) -> list[Description]:
    """Group triples by subject, in reading order."""
    grouped: dict[Term, dict[str, list[Term]]] = defaultdict(lambda: defaultdict(list))
    for triple in triples:
        grouped[triple.subject][triple.predicate.value].append(triple.object)
    nodes = [_description(subject, values) for subject, values in grouped.items()]
    nodes.sort(key=lambda node: (_position(node), str(node.subject)))
    # The sentences of a section stay together, and so do the sides of a conflict.
    owner_rank = {
        part: rank
        for rank, node in enumerate(nodes)
        for part in (*node.values.get(_HAS_SENTENCE, ()), *node.values.get(_HAS_SIDE, ()))
    }
    last = len(_RANKS)
    nodes.sort(key=lambda n: (_RANKS.get(n.kind or Node, last), owner_rank.get(n.subject, -1)))
    return nodes


def _description(subject: Term, values: dict[str, list[Term]]) -> Description:
    types = sorted(one.value for one in values.get(RDF_TYPE.value, ()) if type(one) is NamedNode)
    kind = next((records.CLASSES[one] for one in types if one in records.CLASSES), None)
    ranks = _property_ranks(kind)
    ordered = {
        name: sorted(values[name], key=str)
        for name in sorted(values, key=lambda name: (ranks.get(name, len(ranks)), name))
    }
    if kind:
        ordered[RDF_TYPE.value].sort(key=NamedNode(kind.iri()).__ne__)
    return Description(subject, kind, ordered)


@cache
def _property_ranks(kind: type[Node] | None) -> dict[str, int]:
    known = sorted(
        properties(kind).values() if kind else (),
        key=lambda prop: (prop.field == "legacy", bool(prop.link)),
    )
    return {iri: rank for rank, iri in enumerate([RDF_TYPE.value, *(p.iri for p in known)])}


def _position(node: Description) -> tuple[int, str]:
    """Return a key that sorts whole numbers by size."""
    written = "".join(map(str, node.values.get(_POSITION, ())))
    return len(written), written

"""Checks imported triples against the rules that the Graph Manager enforces on writes.

A graph that passes can be read as records, so no view fails on it.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from graphlib import CycleError, TopologicalSorter
from typing import Any, cast, get_args

from pyoxigraph import Literal, NamedNode, Quad

from ...ontology.layout import read_layout
from ...ontology.node import Json, Node, Property, properties
from ...ontology.records import CLASSES, Evidence
from ...ontology.terms import URN, expand, shorten
from ...ontology.values import PartialDate
from .. import codec
from .failure import Failure
from .judgments import judgment_failures

_ID = re.compile(URN + "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SELECTOR = expand("oa:hasSelector")
_CHAINS = ("gr:parentOf", "gr:duplicateOf", "gr:copyOf", "prov:wasRevisionOf", "gr:undoes")
_JSON_LISTS = {"page_starts": int, "spans": int, "inputs": str}  # Any other is an object.
_MAXIMUM = {"cost_usd": 10**12}  # Every other decimal is between 0 and 1.

Values = dict[str, list[Any]]


def structure_failures(quads: Iterable[Quad]) -> list[Failure]:
    """Return each missing, doubled or mistyped value, each dangling edge, and each cycle."""
    nodes: dict[str, Values] = defaultdict(lambda: defaultdict(list))
    for quad in quads:
        nodes[str(codec.value_of(quad.subject))][quad.predicate.value].append(quad.object)
    classes = {node: _classes(values) for node, values in nodes.items()}
    kinds = {node: found[0] for node, found in classes.items() if found}
    failures = [
        Failure("structure", node, f"This {kind.__name__} {problem}.")
        for node, kind in kinds.items()
        for problem in _problems(node, classes[node], nodes[node], kinds)
    ]
    # Saved queries find nodes by their properties, and assume their class.
    own = {prop.iri for kind in CLASSES.values() for prop in properties(kind).values() if prop.link}
    failures += [
        Failure("structure", node, f"This node has {shorten(edge)}, but no class that can.")
        for node, values in nodes.items()
        for edge in own.intersection(values) - _known(kinds.get(node))
        if values[edge]
    ]
    return sorted([*failures, *_cycles(nodes)] or judgment_failures(nodes, kinds))


def _classes(values: Values) -> list[type[Node]]:
    names = (one.value for one in values[codec.RDF_TYPE.value] if isinstance(one, NamedNode))
    return [CLASSES[name] for name in sorted(names) if name in CLASSES]


def _known(kind: type[Node] | None) -> set[str]:
    return {prop.iri for prop in properties(kind).values()} if kind else set()


def _problems(
    node: str, classes: list[type[Node]], values: Values, kinds: dict[str, type[Node]]
) -> Iterator[str]:
    kind, *others = classes
    if others:
        yield f"is also a {others[0].__name__}"
    if not _ID.fullmatch(node):
        yield f"has no {URN} IRI"
    for prop in properties(kind).values():
        terms = values[prop.iri]
        if prop.required and not terms:
            yield f"has no {shorten(prop.iri)}"
        if len(terms) > 1 and not prop.many:
            yield f"has more than one {shorten(prop.iri)}"
        for term in terms:
            if prop.link:
                target = kinds.get(term.value) if isinstance(term, NamedNode) else None
                if not target or target.__name__ not in prop.link.classes:
                    wanted = " or ".join(prop.link.classes)
                    yield f"has {shorten(prop.iri)} {term}, which is no {wanted} in the graph"
            elif not _fits(prop, term):
                yield f"cannot have {_shown(term)} as {shorten(prop.iri)}"
    selectors = [kinds.get(str(codec.value_of(one))) for one in values[_SELECTOR]]
    if kind is Evidence and not len(selectors) == len(set(selectors)) == 2:
        yield "needs one selector for its words and one for its place"


def _shown(term: object) -> str:
    """Return a value with the white space and the datatype that may make it invalid."""
    if isinstance(term, Literal):
        return f"“{term.value[:70]}” ({shorten(term.datatype.value)})"
    return str(term)


def _fits(prop: Property, term: object) -> bool:
    if not isinstance(term, Literal):
        return False
    value = codec.value_of(term)
    if type(value) is PartialDate:
        return PartialDate in prop.types and PartialDate.parse(value) == value
    if type(value) is Json:
        return Json in prop.types and _is_json(prop.field, value)
    if type(value) is str:
        return str in prop.types or value in get_args(prop.types[0])
    if isinstance(value, datetime) and not value.tzinfo:
        return False
    if isinstance(value, Decimal) and not value.is_finite():
        return False
    if isinstance(value, int | Decimal) and float in prop.types:
        return not isinstance(value, bool) and 0 <= value <= _MAXIMUM.get(prop.field, 1)
    return type(value) in prop.types


def _is_json(field: str, text: str) -> bool:
    try:
        value: Any = json.loads(text)
        if field == "layout":
            read_layout(text)
    except (ValueError, RecursionError):
        return False
    shape: type = list if field in _JSON_LISTS else dict
    if not isinstance(cast(object, value), shape):
        return False
    if field == "tokens_by_agent":
        return all(type(tokens) is int for tokens in value.values())
    if field in ("spans", "inputs"):
        return all(_is_pair(one, _JSON_LISTS[field]) for one in value)
    return field != "page_starts" or all(type(start) is int for start in value)


def _is_pair(value: Any, kind: type) -> bool:
    return isinstance(cast(object, value), list) and [type(one) for one in value] == [kind, kind]


def _cycles(nodes: dict[str, Values]) -> Iterator[Failure]:
    for name in _CHAINS:
        iri = expand(name)
        edges = {n: [str(codec.value_of(t)) for t in v[iri]] for n, v in nodes.items() if v[iri]}
        try:
            TopologicalSorter(edges).prepare()
        except CycleError as error:
            yield Failure("structure", min(error.args[1]), f"{name} leads back to this node.")

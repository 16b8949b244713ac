"""Records to RDF terms, and back."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal, InvalidOperation
from functools import cache
from typing import Any, get_args

from pyoxigraph import Literal, NamedNode, Quad

from ..ontology.node import Json, Node, Property, properties
from ..ontology.records import CLASSES
from ..ontology.terms import expand
from ..ontology.text import normalise
from ..ontology.values import PartialDate
from .errors import GraphError

Term = NamedNode | Literal
Value = str | bool | int | Decimal | datetime

RDF_TYPE = NamedNode(expand("rdf:type"))
_DECIMAL = NamedNode(expand("xsd:decimal"))
_DATE_TIME = NamedNode(expand("xsd:dateTime"))
_JSON = NamedNode(expand("rdf:JSON"))
_DATES = {
    4: NamedNode(expand("xsd:gYear")),
    7: NamedNode(expand("xsd:gYearMonth")),
    10: NamedNode(expand("xsd:date")),
}
_READERS: dict[str, Any] = {
    expand("xsd:boolean"): "true".__eq__,
    expand("xsd:integer"): int,
    _DECIMAL.value: Decimal,
    _DATE_TIME.value: datetime.fromisoformat,
    _JSON.value: Json,
    **{datatype.value: PartialDate for datatype in _DATES.values()},
}


def iri(node_id: str) -> NamedNode:
    """Return the term for an id."""
    try:
        return NamedNode(node_id)
    except ValueError:
        raise GraphError(f"{node_id!r} is not an IRI. Use a node's whole id.") from None


def types(kind: type[Node]) -> list[NamedNode]:
    """Return a class and its standard superclass, since Oxigraph does no inference."""
    return [NamedNode(kind.iri()), *([NamedNode(expand(kind.also))] if kind.also else [])]


def encode(prop: Property, value: Any) -> set[Term]:
    """Return the objects that a field's value is stored as."""
    values = value if prop.many else () if value is None or value is False else (value,)
    if prop.many and isinstance(value, str):
        raise GraphError(f"{prop.field} takes a tuple, not {value!r}.")
    if prop.required and not values:
        raise GraphError(f"{prop.field} needs a value.")
    return {iri(one) if prop.link else _literal(prop, one) for one in values}


def _literal(prop: Property, value: Any) -> Literal:
    kinds = prop.types
    if isinstance(value, PartialDate) and PartialDate in kinds:
        return Literal(str(value), datatype=_DATES[len(value)])
    if isinstance(value, str):
        if str in kinds or value in get_args(kinds[0]):
            return Literal(normalise(value))
        if Json in kinds:
            return Literal(str(value), datatype=_JSON)
        if PartialDate in kinds and (date := PartialDate.parse(value)):
            return _literal(prop, date)
    elif type(value) in kinds and isinstance(value, int):
        return Literal(value)
    elif isinstance(value, int | float | Decimal) and (float in kinds or Decimal in kinds):
        number = Decimal(str(round(value, 9) if isinstance(value, float) else value))
        if number.is_finite():
            return Literal(f"{number.normalize():f}", datatype=_DECIMAL)
    elif isinstance(value, datetime) and datetime in kinds:
        return Literal(value.isoformat(), datatype=_DATE_TIME)
    allowed = get_args(kinds[0]) or [kind.__name__ for kind in kinds]
    raise GraphError(f"{prop.field} cannot be {value!r}. It takes: {', '.join(allowed)}.")


def value_of(term: object) -> Value:
    """Return a literal as the Python value of its datatype, and an IRI as a string."""
    if not isinstance(term, Literal):
        return term.value if isinstance(term, NamedNode) else str(term)
    try:
        return _READERS.get(term.datatype.value, str)(term.value)
    except (ValueError, InvalidOperation):
        return term.value


def class_of(quads: Iterable[Quad]) -> type[Node] | None:
    """Return the record class that a node's triples name."""
    named = (str(value_of(quad.object)) for quad in quads if quad.predicate == RDF_TYPE)
    return next((CLASSES[name] for name in named if name in CLASSES), None)


@cache
def _by_iri(kind: type[Node]) -> dict[str, Property]:
    return {prop.iri: prop for prop in properties(kind).values()}


def decode(node_id: str, quads: list[Quad]) -> Node | None:
    """Return the record that a node's triples describe."""
    kind = class_of(quads)
    if kind is None:
        return None
    known = _by_iri(kind)
    single: dict[str, Any] = {}
    many: dict[str, list[Any]] = {}
    for quad in quads:
        if prop := known.get(quad.predicate.value):
            value = value_of(quad.object)
            if prop.many:
                many.setdefault(prop.field, []).append(value)
            else:
                as_float = isinstance(value, Decimal) and float in prop.types
                single[prop.field] = float(str(value)) if as_float else value
    single.update({field: tuple(sorted(values)) for field, values in many.items()})
    return kind(id=node_id, **single)

"""Restores decimals that another store has written as integers or doubles."""

from decimal import Decimal, InvalidOperation

from pyoxigraph import Literal, NamedNode, Quad

from ...ontology.node import properties
from ...ontology.records import CLASSES
from ...ontology.terms import expand

_DECIMAL = NamedNode(expand("xsd:decimal"))
_OTHER_NUMBERS = {expand("xsd:integer"), expand("xsd:double")}
_DECIMAL_PROPERTIES = {
    prop.iri
    for kind in CLASSES.values()
    for prop in properties(kind).values()
    if float in prop.types or Decimal in prop.types
}
_LARGEST_EXPONENT = 20  # Oxigraph's decimals hold no more.


def with_decimal(quad: Quad) -> Quad:
    """Return the triple with its number as `xsd:decimal`, if its property takes decimals."""
    value = quad.object
    if not (
        isinstance(value, Literal)
        and quad.predicate.value in _DECIMAL_PROPERTIES
        and value.datatype.value in _OTHER_NUMBERS
    ):
        return quad
    try:
        number = Decimal(value.value)
    except InvalidOperation:
        return quad
    if not number.is_finite() or abs(number.adjusted()) > _LARGEST_EXPONENT:
        return quad
    return Quad(quad.subject, quad.predicate, Literal(f"{number:f}", datatype=_DECIMAL))

"""How a record's fields correspond to RDF properties.

A field `parent_of` is `gr:parentOf`, unless a prefixed name in its annotation says otherwise.
A tuple holds a set of values, which is read back sorted. None and False are not stored.
"""

from dataclasses import MISSING, dataclass, fields
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from .terms import expand

T = TypeVar("T")


class Json(str):
    """Text that is a JSON document, stored as an `rdf:JSON` literal."""

    __slots__ = ()


class Link:
    """Marks a field whose values are the ids of nodes of the named classes.

    With `grows`, edges may be added even when the node itself never changes.
    """

    def __init__(self, *classes: str, grows: bool = False) -> None:
        self.classes = classes
        self.grows = grows


@dataclass_transform(frozen_default=True, kw_only_default=True)
def record(kind: type[T]) -> type[T]:
    """Make a frozen dataclass that compares and prints as `Node` does.

    Generating those methods for each class would add a tenth to the time of a light command.
    """
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(kind)


@record
class Node:
    """A node of the graph. The name of a subclass is the name of its RDF class.

    Attributes:
        identifier: The id that the node had where it was imported from.
        legacy: Fields of an imported node that the vocabulary has no property for.
    """

    prefix: ClassVar[str] = "gr"
    also: ClassVar[str | None] = "prov:Entity"
    immutable: ClassVar[bool] = False

    id: str
    identifier: Annotated[str | None, "dcterms:identifier"] = None
    legacy: Json | None = None

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({values})"

    @classmethod
    def iri(cls) -> str:
        """Return the IRI of the class."""
        return expand(f"{cls.prefix}:{cls.__name__}")


@dataclass(frozen=True)
class Property:
    """One field of a record, as a property."""

    field: str
    iri: str
    types: tuple[Any, ...]
    many: bool
    required: bool
    link: Link | None


@cache
def properties(kind: type[Node]) -> dict[str, Property]:
    """Return the properties of a class by field name."""
    hints = get_type_hints(kind, include_extras=True)
    return {
        field.name: _property(field.name, hints[field.name], required=field.default is MISSING)
        for field in fields(kind)
        if field.name != "id"
    }


def _property(field: str, hint: Any, *, required: bool) -> Property:
    hint, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    many = get_origin(hint) is tuple
    if many:
        hint = get_args(hint)[0]
    types = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    first, *rest = field.split("_")
    name = next(
        (n for n in notes if isinstance(n, str)), f"gr:{first}{''.join(map(str.title, rest))}"
    )
    link = next((n for n in notes if isinstance(n, Link)), None)
    return Property(
        field, expand(name), tuple(t for t in types if t is not NoneType), many, required, link
    )

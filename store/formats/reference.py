"""Documentation of the vocabulary: a page for people, and a short outline for a model."""

import re
from difflib import get_close_matches
from functools import cache
from typing import get_args

from pyoxigraph import BlankNode, NamedNode, RdfFormat, Store

from ...ontology.files import vocabulary
from ...ontology.node import Node, Property, properties
from ...ontology.terms import PREFIXES, expand, shorten
from .. import codec
from .layout import READING_ORDER

_COMMON = properties(Node)
_DATATYPES = {
    "str": "string",
    "bool": "true",
    "int": "integer",
    "float": "decimal",
    "Decimal": "decimal",
    "datetime": "dateTime",
    "PartialDate": "date, gYearMonth or gYear",
    "Json": "rdf:JSON",
}
# Other vocabularies' properties, which the ontology leaves to their owners to define.
_EXTERNAL = {
    "dcterms:created": "When it was made.",
    "oa:end": "The offset after its last character.",
    "oa:exact": "The words, as the document has them.",
    "oa:hasSelector": "Its words, and its place.",
    "oa:hasSource": "The document that it is cut from.",
    "oa:hasTarget": "What it rules on.",
    "oa:start": "The offset of its first character, from 0.",
    "prov:endedAtTime": "When it ended.",
    "prov:startedAtTime": "When it began.",
    "prov:wasRevisionOf": "The one that it replaces.",
    "skos:altLabel": "Another name for it.",
    "skos:prefLabel": "Its name.",
}
_INTRODUCTION = """\
<!-- Generated from the ontology: graphresearcher vocabulary > docs/vocabulary.md -->
# Vocabulary

{about}
[SPARQL and linked data](sparql.md) shows it in use. `graphresearcher vocabulary --format owl`
prints it as Turtle, and `--format shacl` prints its shapes.

Nodes are `urn:uuid:` IRIs. One research is one plain graph, with no blank nodes. Each node states
its standard class too, but only a reasoner infers the standard property in the last column.
A flag that is false is left out. An imported node may also have `dcterms:identifier`, its old id,
and `gr:legacy`, which holds what had no other place.

| Prefix | Namespace |
| --- | --- |"""


def page() -> str:
    """Return the Markdown of docs/vocabulary.md."""
    lines = [
        _INTRODUCTION.format(about=_annotation(PREFIXES["gr"].rstrip("#"), "rdfs:comment")),
        *(f"| `{prefix}:` | `{iri}` |" for prefix, iri in PREFIXES.items()),
    ]
    for kind in READING_ORDER:
        also = f" It is also a `{kind.also}`." if kind.also else ""
        lines += [
            *("", f"## {shorten(kind.iri())}", "", _meaning(kind) + also, ""),
            "| Property | Count | Value | Meaning | Implies |",
            "| --- | --- | --- | --- | --- |",
            *map(_row, _own(kind)),
        ]
    return "\n".join(lines) + "\n"


def outline() -> str:
    """Return each class with its properties and their values, in few tokens."""
    lines = [
        " ".join(f"PREFIX {prefix}: <{iri}>" for prefix, iri in PREFIXES.items()),
        "A property with ? may be missing, and one with * may have none or many values.",
    ]
    for kind in READING_ORDER:
        listed = (
            f"{shorten(p.iri)}{'*' if p.many else '' if p.required else '?'} ({_value(p)})"
            for p in _own(kind)
        )
        lines += [f"{shorten(kind.iri())}: {_meaning(kind)}", f"  {'; '.join(listed)}"]
    return "\n".join(lines).replace(" (string)", "")


def misspellings(query: str) -> list[str]:
    """Return a note on each `gr:` name in a query that the vocabulary lacks."""
    known = {shorten(kind.iri()) for kind in READING_ORDER}
    known |= {shorten(prop.iri) for kind in READING_ORDER for prop in properties(kind).values()}
    by_word = {name.partition(":")[2]: name for name in sorted(known)}
    notes: list[str] = []
    for name in sorted({found[0] for found in re.finditer(r"\bgr:\w+", query)} - known):
        close = get_close_matches(name.removeprefix("gr:"), [*by_word], 1)
        hint = (
            f"Did you mean {by_word[close[0]]}?" if close else "See `graphresearcher vocabulary`."
        )
        notes.append(f"The vocabulary has no {name}. {hint}")
    return notes


def _own(kind: type[Node]) -> list[Property]:
    return [prop for prop in properties(kind).values() if prop.field not in _COMMON]


def _meaning(kind: type[Node]) -> str:
    return _annotation(kind.iri(), "rdfs:comment") or (kind.__doc__ or "").partition("\n")[0]


def _row(prop: Property) -> str:
    count = ("1+" if prop.required else "any") if prop.many else "1" if prop.required else "0–1"
    meaning = _annotation(prop.iri, "rdfs:comment") or _EXTERNAL[shorten(prop.iri)]
    cells = (count, _value(prop), meaning, _implied(prop.iri))
    return f"| `{shorten(prop.iri)}` | {' | '.join(cells)} |"


def _value(prop: Property) -> str:
    if prop.link:
        names = {kind.__name__: shorten(kind.iri()) for kind in READING_ORDER}
        return ", ".join(names[name] for name in prop.link.classes)
    if words := get_args(prop.types[0]):
        return ", ".join(f'"{word}"' for word in words)
    return ", ".join(_DATATYPES[one.__name__] for one in prop.types)


def _implied(iri: str) -> str:
    above = _object(NamedNode(iri), "rdfs:subPropertyOf")
    if isinstance(above, BlankNode):
        return f"inverse of `{shorten(str(codec.value_of(_object(above, 'owl:inverseOf'))))}`"
    return f"`{shorten(above.value)}`" if isinstance(above, NamedNode) else ""


def _annotation(iri: str, name: str) -> str:
    return str(codec.value_of(_object(NamedNode(iri), name) or ""))


def _object(subject: NamedNode | BlankNode, name: str) -> object:
    quads = list(_ontology().quads_for_pattern(subject, NamedNode(expand(name)), None))
    return quads[0].object if quads else None


@cache
def _ontology() -> Store:
    store = Store()
    store.load(vocabulary(), RdfFormat.TURTLE)
    return store

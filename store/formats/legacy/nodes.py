"""Converts a prototype's node to a draft record. Unmapped fields are kept in `gr:legacy`."""

import json
import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, get_args

from ....ontology import records
from ....ontology.node import Json, Node, Property, properties
from ....ontology.text import normalise, one_line, sha256
from ....ontology.values import PartialDate
from .lines import Fields

_LANGUAGE = re.compile("[a-z]{2,3}")
_ASSUMED: dict[type[Node], Fields] = {
    records.UserRequest: {"planned": True},
    records.Query: {"origin": "plan"},
    records.SearchRun: {"backend": "legacy", "words": "", "outcome": "empty"},
    records.Source: {"url": ""},
    records.Document: {"snippet": True},  # The prototype kept a model's summary, not the page.
    records.Statement: {"unverified": True},
    records.Conflict: {"kind": "fact"},
}


@cache
def mapping() -> dict[str, Any]:
    """Return the tables of `mapping.toml`."""
    return tomllib.loads(Path(__file__).with_name("mapping.toml").read_text(encoding="utf-8"))


@dataclass(eq=False)
class Draft:
    """A node's values, its edges by field, and the old fields that are left over."""

    id: str
    kind: type[Node]
    values: Fields
    leftover: Fields = field(default_factory=Fields)
    edges: dict[str, list["Draft"]] = field(default_factory=lambda: defaultdict(list))

    def join(self, name: str, target: "Draft") -> None:
        """Add an edge, unless it is there."""
        if target not in self.edges[name]:
            self.edges[name].append(target)

    def record(self) -> Node:
        """Return the finished record."""
        legacy = escape_controls(json.dumps(self.leftover, ensure_ascii=False, sort_keys=True))
        edges: Fields = {name: tuple(one.id for one in to) for name, to in self.edges.items() if to}
        return self.kind(
            id=self.id, legacy=Json(legacy) if self.leftover else None, **self.values, **edges
        )


def escape_controls(document: str) -> str:
    """Return the same JSON with each character escaped that stored text may not hold."""
    unsafe = {ord(c): json.dumps(c)[1:-1] for c in set(document) if normalise(c) != c}
    return document.translate(unsafe)


def draft(new_id: str, old_id: str, old: Fields) -> Draft:
    """Return a draft with each old value that is valid for its new field."""
    leftover = dict(old)
    known = mapping()["nodes"].get(str(old.get("type")))
    if known:
        del leftover["type"]
    rules = known or mapping()["nodes"]["analysis"]
    kind: type[Node] = getattr(records, rules["class"])
    values: Fields = {"identifier": old_id, **_ASSUMED.get(kind, {})}
    for name, candidates in rules["fields"].items():
        prop = properties(kind)[name]
        for candidate in candidates:
            if (value := _converted(prop, old.get(candidate), kind)) is not None:
                values[name] = value
                if value == old[candidate]:
                    del leftover[candidate]
                break
        if prop.required:
            values.setdefault(name, "(not recorded)")
    if kind is records.Document:
        values["sha256"] = sha256(values["text"])
    return Draft(new_id, kind, values, leftover)


def _converted(prop: Property, value: object, kind: type[Node]) -> object:
    if float in prop.types:
        return float(value) if isinstance(value, int | float) and 0 <= value <= 1 else None
    if not isinstance(value, str):
        return None
    if PartialDate in prop.types:
        return PartialDate.parse(value)
    if words := get_args(prop.types[0]):
        word = mapping()["words"].get(value, value)
        return word if word in words else None
    if prop.field == "language":
        return value if _LANGUAGE.fullmatch(value) else None
    return (normalise(value) if kind is records.Document else one_line(value)) or None

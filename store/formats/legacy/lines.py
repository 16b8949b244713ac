"""The lines of a prototype's file: a marker, then nodes and edges."""

import json
import re
from typing import Any, NamedTuple, cast

Fields = dict[str, Any]

_FIRST_LINE = re.compile(r'\s*\{[^\n]*?("_graphresearcher"|"kind"\s*:\s*"(node|edge)")')


class Edge(NamedTuple):
    """An edge as the file has it, with any further fields as JSON."""

    source: str
    type: str
    target: str
    extra: str = "{}"


def is_legacy(text: str) -> bool:
    """Say whether the first line is the prototype's marker, or one of its nodes or edges."""
    return bool(_FIRST_LINE.match(text[:10_000])) and '"@context"' not in text[:10_000]


def read_lines(text: str) -> tuple[dict[str, Fields], list[Edge]]:
    """Return the nodes by id and the distinct edges. A node's later line updates its earlier."""
    nodes: dict[str, Fields] = {}
    edges: list[Edge] = []
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        if not line.strip():
            continue
        try:
            fields = _object(line)
            kind = fields.pop("kind", None)
            if kind == "node":
                nodes.setdefault(_take(fields, "id"), {}).update(fields)
            elif kind == "edge":
                source, name, target = (_take(fields, one) for one in ("source", "type", "target"))
                edges.append(Edge(source, name, target, json.dumps(fields, sort_keys=True)))
            elif fields.get("type") != "_graphresearcher":
                raise ValueError('its "kind" is neither "node" nor "edge"')
        except (ValueError, RecursionError) as error:
            reason = error.msg if isinstance(error, json.JSONDecodeError) else error
            message = f"This is no node or edge ({reason}). Mend or remove the line."
            raise SyntaxError(message, (None, number, None, None)) from None
    if not nodes:
        raise SyntaxError("This graph has no nodes, so there is nothing to import.")
    return {old: dict(sorted(one.items())) for old, one in nodes.items()}, [*dict.fromkeys(edges)]


def _object(line: str) -> Fields:
    value = json.loads(line, parse_constant=str)
    if not isinstance(value, dict):
        raise ValueError("it is not a JSON object")
    return cast(Fields, value)


def _take(fields: Fields, name: str) -> str:
    if fields.get(name) in (None, ""):
        raise ValueError(f'it has no "{name}"')
    return str(fields.pop(name))

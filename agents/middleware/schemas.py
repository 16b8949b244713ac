"""The JSON Schema of a reply, and the repair of harmless deviations from it."""

from functools import cache
from typing import Any, cast

from pydantic import BaseModel

from ...ontology.text import normalise
from .errors import BadReply

Schema = dict[str, Any]


@cache
def schema_of(reply: type[BaseModel]) -> Schema:
    """Return a reply's schema in the strict form that OpenAI asks for, with references inlined."""
    schema = reply.model_json_schema()
    return _strict(schema, schema.get("$defs", {}))


def _strict(node: Schema, definitions: dict[str, Schema]) -> Schema:
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]] | node
    node = {k: v for k, v in node.items() if k not in ("$ref", "$defs", "title", "default")}
    if "properties" in node:
        properties = {name: _strict(each, definitions) for name, each in node["properties"].items()}
        node |= {"properties": properties, "required": [*properties], "additionalProperties": False}
    if "items" in node:
        node["items"] = _strict(node["items"], definitions)
    for key in {"anyOf", "oneOf", "prefixItems"} & node.keys():
        node[key] = [_strict(each, definitions) for each in node[key]]
    return node


def conform(value: Any, schema: Schema) -> Any:
    """Return a reply with extra nesting removed, or with its missing outer object added."""
    try:
        mended = _mend(value, schema)
    except BadReply:
        if not _depth(value) or len(schema["properties"]) > 1:
            raise
        mended = value
    if _depth(mended) and len(schema["properties"]) == 1:
        return _mend(dict.fromkeys(schema["properties"], value), schema)
    return mended


def _mend_object(fields: dict[str, Any], schema: Schema) -> Any:
    properties = _branch(schema, "object").get("properties", {})
    if fields and properties and not fields.keys() & properties.keys():
        wrapped = next(iter(fields.values()))
        if len(fields) == 1 and wrapped and isinstance(wrapped, dict):
            return _mend(wrapped, schema)
        # Any object would pass for a model whose fields are all optional.
        raise BadReply(f"it lacked the fields {', '.join(properties)}")
    return {name: _mend(value, properties.get(name, {})) for name, value in fields.items()}


def _mend(value: Any, schema: Schema) -> Any:
    """Flatten what is nested deeper than the schema has it, and normalise text."""
    if isinstance(value, str):
        return normalise(value)
    if isinstance(value, dict):
        return _mend_object(cast(dict[str, Any], value), schema)
    if not isinstance(value, list):
        return value
    items = cast(list[Any], value)
    array = _branch(schema, "array")
    if not array:
        return _mend(items[0], schema) if schema and len(items) == 1 else items
    if _depth(items) > _allowed_depth(array):
        flat = [x for item in items for x in (item if _depth(item) else [item])]
        return _mend(flat, schema)
    return [_mend(item, array.get("items", {})) for item in items]


def _branch(schema: Schema, kind: str) -> Schema:
    branches: list[Schema] = schema.get("anyOf", [schema])
    return next((each for each in branches if each.get("type") == kind), Schema())


def _depth(value: Any) -> int:
    if not isinstance(value, list):
        return 0
    return 1 + max(map(_depth, cast(list[Any], value)), default=0)


def _allowed_depth(schema: Schema) -> int:
    array = _branch(schema, "array")
    if not array:
        return 0
    return 1 + max(map(_allowed_depth, array.get("prefixItems") or [array.get("items", {})]))

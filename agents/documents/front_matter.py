"""The fields at the top of a Markdown or text file, read even when they are not valid YAML."""

import re
from contextlib import suppress
from typing import cast

from ...ontology.text import normalise

_BLOCK = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_FIELD = re.compile(
    r"""^["']?(\w[\w -]{0,40}?)["']?[ \t]*[:=](.*(?:\n[ \t]+\S.*)*)""", re.MULTILINE
)
_UNCLOSED = re.compile(r"\s*---[ \t]*\n((?:[a-z_]+:.*\n)+)")
_SIMPLE = re.compile(r""""([^"\\\n]*)"|([^\W_][^#\n]*)""")
_FIELD_NAME = re.compile(r"[a-z_]\S*|(?i:title|date|url|source|publisher|published|author)")
_LONGEST = 20_000


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Return the top-level fields by lower-case name, and the text after them."""
    top = normalise(text[:_LONGEST])
    if found := _BLOCK.match(top):
        block = found[2]
    elif found := _UNCLOSED.match(top):
        block = found[1]
    else:
        return {}, text
    fields: list[tuple[str, str]] = _FIELD.findall(block)
    # Prose between two ruled lines is no front matter.
    first = next((line for line in block.split("\n") if line.strip() and line[0] != "#"), "")
    if first and not (_FIELD.match(first) and any(_FIELD_NAME.fullmatch(n) for n, _ in fields)):
        return {}, text
    values = {name.lower(): _value(raw.strip()) for name, raw in fields}
    # The rest is normalised later, piece by piece. A line end cut in two here would count twice.
    rest = text[_LONGEST:].removeprefix("\n" if text[:_LONGEST].endswith("\r") else "")
    return values, top[found.end() :] + rest


def _value(raw: str) -> str:
    """Read one value by itself, so that a broken one costs no other."""
    if raw in ("", "~", "null"):
        return ""
    if simple := _SIMPLE.fullmatch(raw):
        return simple[1] or simple[2] or ""
    if raw[0] == "{":
        return ""
    import yaml

    # The base loader builds only strings, so no date can be out of range and no tag runs code.
    with suppress(yaml.YAMLError, RecursionError, ValueError):
        value: object = yaml.load(raw, yaml.BaseLoader)
        if isinstance(value, str):
            return value
        if isinstance(value, list):
            return "; ".join(one for one in cast(list[object], value) if isinstance(one, str))
    return raw[1:-1] if raw[0] == raw[-1] in "\"'" else raw

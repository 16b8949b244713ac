"""The fields at the top of a Markdown or text file, read even when they are not valid YAML."""

import re
from contextlib import suppress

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
    if found := _BLOCK.match(text, 0, _LONGEST):
        block = found[2]
    elif found := _UNCLOSED.match(text, 0, _LONGEST):
        block = found[1]
    else:
        return {}, text
    fields: list[tuple[str, str]] = _FIELD.findall(block)
    # Prose between two ruled lines is no front matter.
    first = next((line for line in block.split("\n") if line.strip() and line[0] != "#"), "")
    if first and not (_FIELD.match(first) and any(_FIELD_NAME.fullmatch(n) for n, _ in fields)):
        return {}, text
    return {name.lower(): _value(raw.strip()) for name, raw in fields}, text[found.end() :]


def _value(raw: str) -> str:
    """Read one value by itself, so that a broken one costs no other."""
    if raw in ("", "~", "null"):
        return ""
    if simple := _SIMPLE.fullmatch(raw):
        return simple[1] or simple[2] or ""
    if raw[0] == "[" and raw[-1] == "]" or raw[0] == "{":
        return ""
    import yaml

    # The base loader builds only strings, so no date can be out of range and no tag runs code.
    with suppress(yaml.YAMLError, RecursionError, ValueError):
        value: object = yaml.load(raw, yaml.BaseLoader)
        if isinstance(value, str):
            return value
    return raw[1:-1] if raw[0] == raw[-1] in "\"'" else raw

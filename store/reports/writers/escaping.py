"""Escapes text for GitHub's Markdown, with as few backslashes as possible."""

import re

from ....ontology.text import one_line

# GitHub links addresses and draws emoji even through backslashes, but never in a code span.
_AUTOLINKED = re.compile(
    r"""((?:
        (?:(?:https?:|ftp:)?//|www\.)(?:[!-_a-{}~]*[\w/])?
        | (?<![\w.+-])[\w.+-]*@\w(?:[\w.-]*\w)?
        | (?<!\w):[a-z][\w+-]*:
    )+)""",
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)
_MARKUP = re.compile(
    r"""
    `
    | \\(?=[!-/:-@\[-`{-~]|$)
    | (?<![ ])[*_](?<![^\W_]_(?=[^\W_])) | [*_](?![ ])(?<![^\W_]_(?=[^\W_]))
    | (?<![ ])~                         # Only one that could close a strike-through.
    | (?<=[^ ])\$(?!\w) | (?<=\$)\$     # Only one that could close a formula.
    | <(?![ ])
    | &(?=\#?\w+;)
    | (?<=\])[(:]
    """,
    re.VERBOSE,
)
_BLOCK_START = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[#>\[]|[-+*_](?:[-*_ ]|$)|~~~))")


def inline(text: str) -> str:
    """Escape text for the middle of a line."""
    parts = _AUTOLINKED.split(one_line(text))
    return "".join(
        f"`{part}`" if index % 2 else _MARKUP.sub(r"\\\g<0>", part)
        for index, part in enumerate(parts)
    )


def line(escaped: str) -> str:
    """Keep escaped text that begins a line from beginning a list, heading, quote or rule."""
    return _BLOCK_START.sub(r"\g<0>\\", escaped, count=1)


def heading(escaped: str) -> str:
    """Keep the hashes at the end of a heading, which would be taken to close it."""
    return re.sub(r"(?<![^ ])#+$", r"\\\g<0>", escaped)


def cell(escaped: str) -> str:
    """Keep escaped text within its table cell."""
    return escaped.replace("|", r"\|")

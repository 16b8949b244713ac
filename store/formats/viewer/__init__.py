"""One self-contained page that draws a research from its JSON-LD."""

from pathlib import Path
from string import Template

from ...reports.writers.policy import content_policy

_SCRIPTS = ("jsonld.js", "kinds.js", "flow.js", "layout.js", "board.js", "details.js", "main.js")


def page(jsonld: str) -> str:
    """Return the viewer with an export inside it."""
    style, script = _read("viewer.css"), "\n".join(['"use strict";', *map(_read, _SCRIPTS)])
    return Template(_read("page.html")).substitute(
        policy=content_policy(style, script),
        style=style,
        script=script,
        # In JSON a "<" stands only inside a string, where this escape means the same.
        data=jsonld.replace("<", "\\u003c"),
    )


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")

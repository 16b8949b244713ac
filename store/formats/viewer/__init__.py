"""One self-contained page that draws a research from its JSON-LD."""

from pathlib import Path
from string import Template

from ...reports.writers.policy import content_policy

_SCRIPTS = (
    *("jsonld", "rulings", "kinds", "captions", "flow", "layout"),
    *("board", "quotes", "details", "views", "main"),
)


def page(jsonld: str) -> str:
    """Return the viewer with an export inside it."""
    style = _read("viewer.css")
    script = "\n".join(['"use strict";', *(_read(f"{name}.js") for name in _SCRIPTS)])
    return Template(_read("page.html")).substitute(
        policy=content_policy(style, script),
        style=style,
        script=script,
        # In JSON a "<" stands only inside a string, where this escape means the same.
        data=jsonld.replace("<", "\\u003c"),
    )


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")

"""One thing that an audit finds wrong."""

from dataclasses import dataclass
from typing import Literal

from ...ontology.terms import URN, short_id
from ...ontology.text import one_line

Check = Literal[
    "structure",
    "hash",
    "quote",
    "citation",
    "figure",
    "derivation",
    "reference",
    "conflict",
    "altered",
    "SHACL",
    "legacy",
]
_EXCERPT = 70


@dataclass(frozen=True, order=True)
class Failure:
    """The check that failed, the id of the node at fault, and what is wrong with it."""

    check: Check
    node: str
    message: str

    def __str__(self) -> str:
        node = short_id(self.node) if self.node.startswith(URN) else self.node
        return one_line(f"{self.check} {node}: {self.message}")


def excerpt(text: str) -> str:
    """Return the start of a text, in quotation marks."""
    text = one_line(text)
    return f"“{text[:_EXCERPT]}…”" if len(text) > _EXCERPT else f"“{text}”"

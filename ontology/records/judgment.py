"""Conflicts between sources, rulings on them, and analyses."""

from datetime import datetime
from typing import Annotated, ClassVar

from ..node import Link, Node, record
from ..values import Author, ConflictKind, Verdict


@record
class Conflict(Node):
    """Different answers to the same question. `text` names the disputed point."""

    text: str
    kind: ConflictKind
    severity: float = 0.5
    query: Annotated[str | None, Link("Query")] = None
    has_side: Annotated[tuple[str, ...], Link("Side")] = ()


@record
class Side(Node):
    """One answer in a conflict. Positions count from 1 and never move."""

    position: int
    label: str
    members: Annotated[tuple[str, ...], "gr:member", Link("Statement")] = ()


@record
class Ruling(Node):
    """A person's decision, or an agent's proposal.

    Attributes:
        sets_aside: The sides that it rules out, among those that existed when it was made.
        undoes: The ruling that it undoes.
    """

    also: ClassVar[str | None] = "oa:Annotation"
    immutable: ClassVar[bool] = True

    target: Annotated[str, "oa:hasTarget", Link("Conflict", "Source", "Statement")]
    verdict: Verdict
    author: Author
    position: int
    created: Annotated[datetime, "dcterms:created"]
    note: str | None = None
    prefers: Annotated[str | None, Link("Side")] = None
    sets_aside: Annotated[tuple[str, ...], Link("Side")] = ()
    revises: Annotated[str | None, "prov:wasRevisionOf", Link("Ruling")] = None
    undoes: Annotated[str | None, Link("Ruling")] = None


@record
class Analysis(Node):
    """An interim conclusion on a query, or why a conflict arises."""

    text: str
    resolves_gap: Annotated[tuple[str, ...], Link("Query", "Conflict")] = ()

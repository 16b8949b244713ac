"""The plan of a report, what has been read for it, and the values derived for it."""

from typing import Annotated, ClassVar

from ..node import Json, Link, Node, record
from ..values import Operation, OutlineKind


@record
class OutlineSection(Node):
    """A section that the report is to have.

    Attributes:
        position: Its place in the outline. A top-level section's is also its place in the report.
        level: 1, or 2 for a part of the top-level section before it.
        length: The words that it may take.
        needs: The queries that say what it must establish. Each has its own coverage.
        dropped: The user has removed it.
    """

    request: Annotated[str, Link("UserRequest")]
    title: str
    position: int
    level: int = 1
    kind: OutlineKind = "findings"
    purpose: str | None = None
    length: int = 0
    needs: Annotated[tuple[str, ...], Link("Query")] = ()
    dropped: bool = False


@record
class Reading(Node):
    """The stretches of a document that a model has read for a request, in one call."""

    request: Annotated[str, Link("UserRequest")]
    run: Annotated[str, Link("Run")]
    round: int
    document: Annotated[str, Link("Document")]
    spans: Json
    input_tokens: int = 0


@record
class Derivation(Node):
    """A value that code has derived from quotes. `text` is its working.

    Attributes:
        inputs: In order, the id of each quote with the words that were taken from it.
    """

    immutable: ClassVar[bool] = True

    operation: Operation
    inputs: Json
    result: str
    text: str
    uses: Annotated[tuple[str, ...], Link("Evidence")] = ()

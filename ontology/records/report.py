"""The sections and sentences of the report."""

from typing import Annotated, ClassVar

from ..node import Link, Node, record
from ..values import Author, CheckMethod, SectionRole, SentenceKind, SentenceStyle


@record
class ReportSection(Node):
    """One revision of a section. One without sentences is not shown.

    Attributes:
        position: Its place in the report, which all its revisions share.
        answers: The queries that the outline assigned to it.
        incomplete: It is an answer that leaves its question, or a part of it, open.
        covers: The statements that the outline assigned to it.
        omits: The statements that it leaves out because they were set aside.
        discloses: The conflicts that it describes.
    """

    immutable: ClassVar[bool] = True

    title: str
    position: int
    role: SectionRole = "findings"
    request: Annotated[str | None, Link("UserRequest")] = None
    incomplete: bool = False
    has_sentence: Annotated[tuple[str, ...], Link("Sentence")] = ()
    uses: Annotated[tuple[str, ...], Link("Statement", "Evidence", "Analysis", grows=True)] = ()
    answers: Annotated[tuple[str, ...], Link("Query")] = ()
    covers: Annotated[tuple[str, ...], Link("Statement")] = ()
    omits: Annotated[tuple[str, ...], Link("Statement")] = ()
    discloses: Annotated[tuple[str, ...], Link("Conflict")] = ()
    written_under: Annotated[tuple[str, ...], Link("Ruling")] = ()
    revises: Annotated[str | None, "prov:wasRevisionOf", Link("ReportSection")] = None


@record
class Sentence(Node):
    """A sentence, heading or table cell. Those of one `block` form a paragraph, list or table."""

    immutable: ClassVar[bool] = True

    text: str
    position: int
    kind: SentenceKind
    style: SentenceStyle = "prose"
    block: int = 0
    row: int | None = None
    column: int | None = None
    uses: Annotated[tuple[str, ...], Link("Statement", "Evidence", "Analysis")] = ()
    author: Author | None = None  # None stands for an agent.
    checked_by: CheckMethod | None = None
    highlight: str | None = None
    derivations: Annotated[tuple[str, ...], "gr:derivation", Link("Derivation")] = ()

"""A person's edits, and the checks of their sentences."""

from datetime import datetime
from typing import Annotated, ClassVar

from ..node import Link, Node, record
from ..values import CheckFault, CheckMethod, ClaimVerdict, EditKind, SentenceStyle


@record
class Edit(Node):
    """One change that a person made. The edits of one `step` are undone together.

    Attributes:
        about: The sentence, claim or source that it changes. For `undo`, the step's first edit.
        section: The position that identifies a section. A person's own have negative ones.
        follows: For `place`, the sentence before. Without one, it opens the section.
        follows_section: For `move_section`, the section before. Without one, it opens the report.
        based_on: The revisions of the agents' sections that the person saw.
        text: A section's new title, or the new value of a source's `field`.
        previous: The value that the `field` had before.
    """

    immutable: ClassVar[bool] = True

    kind: EditKind
    position: int = 0
    step: int = 0
    created: Annotated[datetime | None, "dcterms:created"] = None
    about: Annotated[str | None, Link("Sentence", "DraftClaim", "Source", "Edit")] = None
    section: int | None = None
    follows: Annotated[str | None, Link("Sentence")] = None
    follows_section: int | None = None
    based_on: Annotated[tuple[str, ...], Link("ReportSection")] = ()
    style: SentenceStyle = "prose"
    starts_block: bool = False
    row: int | None = None
    column: int | None = None
    text: str | None = None
    field: str | None = None
    previous: str | None = None
    verdict: ClaimVerdict | None = None
    note: str | None = None


@record
class Check(Node):
    """The Verifier's check of a person's sentence. Without a `fault`, it passed.

    Attributes:
        outdated: A cited source's details were corrected since, so it is to be repeated.
    """

    about: Annotated[str, Link("Sentence")]
    checked_by: CheckMethod
    fault: CheckFault | None = None
    note: str | None = None
    outdated: bool = False

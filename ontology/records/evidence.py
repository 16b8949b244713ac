"""Sources, their documents and quotes, and the statements made from them."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, ClassVar

from ..node import Json, Link, Node, record
from ..values import Bound, CitationStatus, ClaimVerdict, PartialDate, Standing


@record
class Source(Node):
    """A web page or a file, known by its canonical URL."""

    also: ClassVar[str | None] = "schema:CreativeWork"

    url: str
    title: str | None = None
    publisher: str | None = None
    published: PartialDate | None = None
    authors: str | None = None
    doi: str | None = None
    moved_to: str | None = None
    venue: str | None = None
    preprint: bool = False
    retracted: bool = False
    public_url: str | None = None
    corrected: tuple[str, ...] = ()
    has_document: Annotated[tuple[str, ...], Link("Document")] = ()
    copy_of: Annotated[str | None, Link("Source")] = None


@record
class Assessment(Node):
    """This research's quality rating of one version of a source."""

    assesses: Annotated[str, Link("Source")]
    document: Annotated[str | None, Link("Document")] = None
    run: Annotated[str | None, Link("Run")] = None
    retrieved: datetime | None = None
    quality: float = 0.5
    reasons: Annotated[tuple[str, ...], "gr:reason"] = ()


@record
class Document(Node):
    """The hashed text of a source."""

    immutable: ClassVar[bool] = True

    text: str
    sha256: str
    snippet: bool = False
    abstract_only: bool = False
    page_starts: Json | None = None
    layout: Json | None = None
    file_sha256: str | None = None
    extracted_statement: Annotated[tuple[str, ...], Link("Statement", grows=True)] = ()


@record
class TextQuoteSelector(Node):
    """The words of a quote."""

    prefix: ClassVar[str] = "oa"
    also: ClassVar[str | None] = None
    immutable: ClassVar[bool] = True

    exact: Annotated[str, "oa:exact"]


@record
class TextPositionSelector(Node):
    """The offsets of a quote, in code points, as a Python slice."""

    prefix: ClassVar[str] = "oa"
    also: ClassVar[str | None] = None
    immutable: ClassVar[bool] = True

    start: Annotated[int, "oa:start"]
    end: Annotated[int, "oa:end"]


@record
class Evidence(Node):
    """A verbatim quote from a document."""

    also: ClassVar[str | None] = "oa:SpecificResource"
    immutable: ClassVar[bool] = True

    document: Annotated[str, "oa:hasSource", Link("Document")]
    selectors: Annotated[
        tuple[str, ...], "oa:hasSelector", Link("TextQuoteSelector", "TextPositionSelector")
    ]
    page: int | None = None


@record
class Statement(Node):
    """One thing that a document says. `Structure` describes its parts."""

    also: ClassVar[str | None] = "schema:Claim"

    text: str
    subject: str | None = None
    attribute: str | None = None
    value: Decimal | PartialDate | str | None = None
    value_text: str | None = None
    unit: str | None = None
    bound: Bound | None = None
    scope: str | None = None
    time: PartialDate | None = None
    standing: Standing | None = None
    negated: bool = False
    withdrawn: bool = False
    pinned: bool = False
    unverified: bool = False
    supported_by: Annotated[tuple[str, ...], Link("Evidence")] = ()
    contradicted_by: Annotated[tuple[str, ...], Link("Evidence")] = ()
    answers: Annotated[tuple[str, ...], Link("Query")] = ()
    mentions: Annotated[tuple[str, ...], Link("Entity")] = ()
    asserted_by: Annotated[str | None, Link("Entity")] = None
    has_conflict: Annotated[tuple[str, ...], Link("Conflict")] = ()
    duplicate_of: Annotated[str | None, Link("Statement")] = None
    relays: Annotated[str | None, Link("Source")] = None


@record
class Citation(Node):
    """A link or DOI that a source gives for one of its statements.

    Attributes:
        status: `found` if the cited document speaks to the point, `not_found` if it was read and
            no such passage was found, and `unseen` if it could not be read.
    """

    statement: Annotated[str, Link("Statement")]
    citing: Annotated[str, Link("Source")]
    url: str
    status: CitationStatus = "pending"
    cited: Annotated[str | None, Link("Source")] = None
    error: str | None = None
    retracted: bool = False


@record
class Match(Node):
    """How well a statement answers one query, and with which of its words."""

    statement: Annotated[str, Link("Statement")]
    query: Annotated[str, Link("Query")]
    relevance: float
    answer: Annotated[str | None, "gr:answerText"] = None


@record
class DraftClaim(Node):
    """A claim of a checked draft, with its offsets in the draft."""

    also: ClassVar[str | None] = "schema:Claim"

    text: str
    request: Annotated[str, Link("UserRequest")]
    start: int
    end: int
    verdict: ClaimVerdict | None = None
    note: str | None = None
    supported_by: Annotated[tuple[str, ...], Link("Evidence")] = ()
    contradicted_by: Annotated[tuple[str, ...], Link("Evidence")] = ()


@record
class Entity(Node):
    """A person, organisation, place or thing that statements name."""

    also: ClassVar[str | None] = "skos:Concept"

    label: Annotated[str, "skos:prefLabel"]
    aliases: Annotated[tuple[str, ...], "skos:altLabel"] = ()
    related_to: Annotated[tuple[str, ...], Link("Entity")] = ()

"""The result of a research: what `--json` prints, and what the Python API returns."""

import json
from dataclasses import asdict, dataclass

from ..ontology.values import (
    Author,
    CellStatus,
    ChangeKind,
    CheckMethod,
    ClaimVerdict,
    ConflictKind,
    QueryStatus,
    RunStatus,
    SectionRole,
    SentenceKind,
    SentenceStyle,
    StopReason,
    Verdict,
)
from .usage import Usage


@dataclass(frozen=True, kw_only=True)
class QueryResult:
    """A query, with its sufficiency as `score`."""

    id: str
    text: str
    parent: str | None
    status: QueryStatus
    score: float | None
    reason: str | None


@dataclass(frozen=True, kw_only=True)
class SentenceResult:
    """A sentence, with the ids of its evidence. `row` and `column` place a table's cell."""

    text: str
    kind: SentenceKind
    evidence: tuple[str, ...]
    style: SentenceStyle
    row: int | None
    column: int | None
    author: Author = "agent"
    checked_by: CheckMethod | None = None
    flag: str | None = None
    flag_note: str | None = None
    signed_off: bool = False
    highlight: str | None = None


@dataclass(frozen=True, kw_only=True)
class SectionResult:
    """A section. A stale one still has to be written again after a ruling."""

    id: str
    title: str
    role: SectionRole
    stale: bool
    sentences: tuple[SentenceResult, ...]


@dataclass(frozen=True, kw_only=True)
class EvidenceResult:
    """A verbatim quote, with its offsets in its document.

    Attributes:
        place: Its slide, its message, or its sheet and cell.
        ocr: It was read from a picture, and may be misread.
        cell: For a table's cell, what it says with its headers and unit.
    """

    id: str
    quote: str
    source: str
    document: str
    start: int
    end: int
    page: int | None
    snippet: bool
    place: str | None = None
    ocr: bool = False
    cell: str | None = None


@dataclass(frozen=True, kw_only=True)
class SourceResult:
    """A source, with its number among the references if the report cites it."""

    id: str
    url: str
    title: str | None
    publisher: str | None
    published: str | None
    number: int | None
    authors: str | None = None
    venue: str | None = None
    doi: str | None = None
    preprint: bool = False
    abstract_only: bool = False
    retracted: bool = False


@dataclass(frozen=True, kw_only=True)
class SideResult:
    """A side, with the text of its leading statement and the evidence of all."""

    label: str
    statement: str
    evidence: tuple[str, ...]
    independent_sources: int


@dataclass(frozen=True, kw_only=True)
class RulingResult:
    """A ruling or a proposal. Sides count from 1."""

    verdict: Verdict
    side: int | None
    by: Author
    note: str | None


@dataclass(frozen=True, kw_only=True)
class ConflictResult:
    """A conflict. `review` is true when new evidence affects its ruling."""

    id: str
    point: str
    kind: ConflictKind
    severity: float
    sides: tuple[SideResult, ...]
    ruling: RulingResult | None
    proposal: RulingResult | None
    review: bool


@dataclass(frozen=True, kw_only=True)
class ClaimResult:
    """A claim of a checked draft. Its verdict is None until it has been checked."""

    text: str
    verdict: ClaimVerdict | None
    evidence: tuple[str, ...]
    note: str | None
    by: Author = "agent"


@dataclass(frozen=True, kw_only=True)
class ChangeResult:
    """Something that the last refresh found. `before` is the statement that it replaces."""

    kind: ChangeKind
    text: str
    about: str
    before: str | None
    evidence: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class FollowUpResult:
    """A later question, and whether the sources answer it."""

    question: str
    answered: bool


@dataclass(frozen=True, kw_only=True)
class CellResult:
    """A grid's cell. `before` is what it said until the last refresh, if that changed it."""

    text: str
    status: CellStatus
    evidence: tuple[str, ...]
    value: float | None
    unit: str | None
    conflict: str | None
    before: str | None


@dataclass(frozen=True, kw_only=True)
class RowResult:
    """A grid's row, with a cell for each column."""

    label: str
    cells: tuple[CellResult, ...]


@dataclass(frozen=True, kw_only=True)
class TableResult:
    """A grid."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[RowResult, ...]


@dataclass(frozen=True, kw_only=True)
class EventResult:
    """An event of a timeline. `date_text` has the words from which its date was read."""

    date: str | None
    text: str
    evidence: tuple[str, ...]
    date_text: str | None
    conflict: str | None


@dataclass(frozen=True, kw_only=True)
class Result:
    """A whole research. `answered` is about its first question."""

    id: str
    name: str | None
    question: str
    engine: str | None
    status: RunStatus
    stop_reason: StopReason | None
    error: str | None
    answered: bool
    notices: tuple[str, ...]
    queries: tuple[QueryResult, ...]
    sections: tuple[SectionResult, ...]
    evidence: tuple[EvidenceResult, ...]
    sources: tuple[SourceResult, ...]
    conflicts: tuple[ConflictResult, ...]
    claims: tuple[ClaimResult, ...]
    follow_ups: tuple[FollowUpResult, ...]
    changes: tuple[ChangeResult, ...]
    usage: Usage
    tables: tuple[TableResult, ...] = ()
    timeline: tuple[EventResult, ...] = ()

    def to_json(self, indent: int | None = None) -> str:
        """Return it as JSON, on one line unless `indent` is given."""
        return json.dumps(asdict(self), ensure_ascii=False, indent=indent)

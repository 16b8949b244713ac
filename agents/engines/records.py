"""The records that pass between the agents and an engine."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ...ontology.layout import Span
from ...ontology.structure import Structure
from ...ontology.values import (
    ClaimVerdict,
    ConflictKind,
    Operation,
    OutlineKind,
    QueryOrigin,
    RequestForm,
    SentenceKind,
    SentenceStyle,
)
from ...store.graph.workings import Working
from ...store.views.records import StatementView
from ..documents.page import Page
from ..headings import UserHeading
from ..search.base import SearchQuery
from ..search.limits import Limits
from ..text.questions import subject_of

ANSWERS = 0.5
"""The relevance from which a statement answers its query, and is more than a lead."""


@dataclass(frozen=True, kw_only=True)
class Brief:
    """The user's request, as the Orchestrator read it. `language` is an ISO 639-1 code."""

    question: str
    language: str = "en"
    goal: str | None = None
    audience: str | None = None
    time_window: str | None = None
    exclusions: tuple[str, ...] = ()
    criteria: tuple[str, ...] = ()
    form: RequestForm | None = None
    instructions: str | None = None


@dataclass(frozen=True)
class NewQuery:
    """A query to add: why, and the id of the statement or conflict that it is for.

    Attributes:
        backends: The search back ends that fit it. With none, all are searched.
        news: It is about current news.
        section: The title of the outline's section that needs it.
        statements: The ids of the known statements that bear on it.
    """

    text: str
    reason: str
    priority: float = 0.5
    target: str | None = None
    focus: str | None = None
    backends: tuple[str, ...] = ()
    news: bool = False
    section: str | None = None
    statements: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PlannedSection:
    """A section for the outline, with its length in words and what it must establish."""

    title: str
    level: int = 1
    kind: OutlineKind = "findings"
    purpose: str | None = None
    length: int = 0
    needs: tuple[NewQuery, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PlannedGrid:
    """Things to compare, or the kind of thing to find in the sources, and what to ask of each."""

    title: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    row_kind: str | None = None


@dataclass(frozen=True, kw_only=True)
class ReportOptions:
    """What the planner of a report is given besides the question.

    Attributes:
        most_words: The room for a report, or 0 if there is to be none.
        words: The length that the user asks for.
        headings: The user's own outline.
        titles: Of the documents that a first search has found.
    """

    most_words: int = 0
    most_needs: int = 0
    words: int | None = None
    instructions: str | None = None
    headings: tuple[UserHeading, ...] = ()
    titles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Plan:
    """The brief, the first queries besides the question, and the limits that it sets on sources.

    A long report has a `title` and `sections`. `timeline` is the subject of one to build.
    """

    brief: Brief
    queries: tuple[NewQuery, ...]
    limits: Limits = Limits()
    title: str | None = None
    sections: tuple[PlannedSection, ...] = ()
    grid: PlannedGrid | None = None
    timeline: str | None = None


@dataclass(frozen=True, kw_only=True)
class Extract:
    """A statement that a page makes. Code cuts one quote from the page for each span.

    If it was read for several queries, `queries` has the ids of those that it answers.
    """

    page: Page
    spans: tuple[Span, ...]
    text: str
    structure: Structure = Structure()
    speaker: str | None = None
    entities: tuple[str, ...] = ()
    relevance: float = 0.5
    answer: str | None = None
    queries: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class QueryView:
    """A query with its usable statements, most relevant first, and the section that needs it."""

    id: str
    text: str
    origin: QueryOrigin
    focus: str | None = None
    parent: str | None = None
    section: str | None = None
    statements: tuple[StatementView, ...] = ()

    @property
    def words(self) -> str:
        """Its subject and its focus, as they are searched for."""
        return SearchQuery(subject_of(self.text), self.focus).words


@dataclass(frozen=True)
class DraftSide:
    """One side of a conflict: its answer in a few words of its quotes, and statement ids."""

    label: str
    statements: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class DraftConflict:
    """Different answers to one question.

    Attributes:
        point: The disputed point, in a few words.
        query: The id of the query in which it matters most.
        severity: How much it matters to the user's question, from 0 to 1.
        explanation: Its likely cause.
        proposal: The ruling that the engine proposes.
        preferred: With `prefer`, an index into `sides`.
        id: The conflict's id, once it is in the graph.
    """

    point: str
    query: str
    kind: ConflictKind
    sides: tuple[DraftSide, ...]
    severity: float = 0.5
    explanation: str = ""
    proposal: Literal["prefer", "both", "neither", "open"] = "open"
    preferred: int | None = None
    id: str | None = None


@dataclass(frozen=True, kw_only=True)
class Inquiry:
    """All that is known for one request: its queries in the order added, and its conflicts."""

    brief: Brief
    queries: tuple[QueryView, ...]
    conflicts: tuple[DraftConflict, ...] = ()

    def conflicts_of(self, statements: Iterable[StatementView]) -> tuple[DraftConflict, ...]:
        """Return the conflicts that these statements are in."""
        ids = {one.id for one in statements}
        return tuple(c for c in self.conflicts if any(ids & {*s.statements} for s in c.sides))


@dataclass(frozen=True, kw_only=True)
class Appraisal:
    """How far one query is answered, and what to search next.

    Attributes:
        coverage: The share of what the query asks that its statements answer, from 0 to 1.
        statements: The ids of those that answer it best, whichever query found them.
        conclusion: An interim conclusion.
        missing: What is still unknown.
        siblings: Queries for parallel aspects that no query covers.
        children: Queries for a cause, a measure, a primary source or a conflict.
        rewording: Other words to try, when nothing was found.
    """

    query: str
    coverage: float
    statements: tuple[str, ...] = ()
    conclusion: str | None = None
    missing: str | None = None
    siblings: tuple[NewQuery, ...] = ()
    children: tuple[NewQuery, ...] = ()
    rewording: str | None = None


@dataclass(frozen=True)
class Heading:
    """A section of findings: the ids of its queries, and of its statements in reading order."""

    title: str
    queries: tuple[str, ...]
    statements: tuple[str, ...]


@dataclass(frozen=True)
class Outline:
    """The plan of a report.

    Attributes:
        answer: The statements for the opening answer. None of them means "not answered".
        sections: The findings. A narrow question needs none.
        unanswered: The parts of the question that the statements do not answer.
    """

    answer: tuple[str, ...]
    sections: tuple[Heading, ...] = ()
    unanswered: tuple[str, ...] = ()


@dataclass(frozen=True)
class Calculation:
    """An operation for code to do on quoted figures, and the result that a source `stated`."""

    operation: Operation
    figures: tuple[str, ...]
    stated: str | None = None


@dataclass(frozen=True, kw_only=True)
class DraftSentence:
    """A proposed sentence or table cell, with the ids of the statements that it rests on.

    Attributes:
        block: Sentences with the same number form one paragraph, list or table.
        row: For a cell; row 0 is the header.
        highlight: The words of `text` that answer the question.
        calculations: Their results go where `text` has {1}, {2} and so on.
        workings: Set by the Verifier: how its derived values come about.
        misstated: Set by the Verifier: each wrong result of a source's, with the right one.
        checked_offline: Set by the Verifier: no model has checked it, though one was asked.
    """

    text: str
    statements: tuple[str, ...] = ()
    kind: SentenceKind = "finding"
    style: SentenceStyle = "prose"
    block: int = 0
    row: int | None = None
    column: int | None = None
    highlight: str | None = None
    calculations: tuple[Calculation, ...] = ()
    workings: tuple[Working, ...] = ()
    misstated: tuple[tuple[str, str], ...] = ()
    checked_offline: bool = False


@dataclass(frozen=True)
class Premise:
    """A checked sentence of the report, with its statements and the title of its section."""

    text: str
    statements: tuple[str, ...]
    section: str
    inference: bool = False


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """One section to write.

    Attributes:
        opening: It is the answer on top of the report.
        answer: For any other section, the statements that the opening tells.
        conflicts: The unsettled conflicts that its statements are in.
        elsewhere: The titles of the other sections.
        queries: The request's queries, with all their statements.
        faults: On a second try, sentences that failed their check, each with the reason.
            Only these are to be written again, one for one.
        instruction: How the user wants the section rewritten. `present` holds its sentences now.
        kind: In a report with an outline, the section's kind. It has a `purpose` too.
        length: The words that it may take, or 0 for a short text.
        told_elsewhere: Those of its statements that another section tells.
        premises: The checked findings from which it is written, in place of quotes.
        workings: The calculations of other sections, whose results it may repeat.
    """

    brief: Brief
    title: str
    statements: tuple[StatementView, ...]
    opening: bool = False
    answer: tuple[StatementView, ...] = ()
    conflicts: tuple[DraftConflict, ...] = ()
    elsewhere: tuple[str, ...] = ()
    queries: tuple[QueryView, ...] = ()
    faults: tuple[tuple[DraftSentence, str], ...] = ()
    instruction: str | None = None
    present: tuple[str, ...] = ()
    kind: OutlineKind | None = None
    purpose: str | None = None
    length: int = 0
    told_elsewhere: tuple[str, ...] = ()
    premises: tuple[Premise, ...] = ()
    workings: tuple[Working, ...] = ()


@dataclass(frozen=True)
class Claim:
    """A text to check, and the statements whose quotes may bear on it.

    `workings` explain its derived values, and `doubt` is what code suspects of it. It is `loose`
    if no quote could entail it: in a long report, what is in or from a table, or an argument.
    """

    text: str
    statements: tuple[StatementView, ...]
    inference: bool = False
    workings: tuple[Working, ...] = ()
    doubt: str | None = None
    loose: bool = False


@dataclass(frozen=True)
class Checked:
    """The verdict on a claim, with the ids of the statements for it and against it.

    `offline` says that the offline engine gave it in a model's place.
    """

    verdict: ClaimVerdict
    supporting: tuple[str, ...] = ()
    contradicting: tuple[str, ...] = ()
    note: str = ""
    offline: bool = False

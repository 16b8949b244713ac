"""What the tools return."""

from dataclasses import dataclass
from typing import Self

from pyoxigraph import Literal, NamedNode

from ...ontology.values import RunStatus, StopReason
from ...store import GraphManager
from ...store.reports import render
from ...store.result import ClaimResult, ConflictResult, EvidenceResult, Result, SourceResult
from ...store.sparql.answers import Answer, Cell
from ...store.usage import Usage
from ...store.views.conflicts import conflict_views
from ...store.views.progress import progress as read_progress
from ...store.views.result import read_result
from .background import Job

_LONGEST_CELL = 2000


@dataclass(frozen=True, kw_only=True)
class Finished:
    """A research that has run, with its report in Markdown."""

    id: str
    answered: bool
    stop_reason: StopReason | None
    open_conflicts: int
    notices: tuple[str, ...]
    report: str


@dataclass(frozen=True, kw_only=True)
class Verdicts:
    """The claims of a draft, with the quotes that they cite by id."""

    id: str
    notices: tuple[str, ...]
    claims: tuple[ClaimResult, ...]
    evidence: tuple[EvidenceResult, ...]
    sources: tuple[SourceResult, ...]


@dataclass(frozen=True, kw_only=True)
class Progress:
    """The state of a research or check. It has a `result` once it is done."""

    id: str
    status: RunStatus
    round: int
    sources: int
    usage: Usage
    steps: tuple[str, ...]
    notices: tuple[str, ...]
    error: str | None
    result: Finished | Verdicts | None


@dataclass(frozen=True, kw_only=True)
class Conflicts:
    """Where a research's sources disagree, with the quotes that the sides cite by id."""

    conflicts: tuple[ConflictResult, ...]
    evidence: tuple[EvidenceResult, ...]
    sources: tuple[SourceResult, ...]


@dataclass(frozen=True, kw_only=True)
class Rows:
    """The first rows of a query's answer. `total` counts all of them."""

    columns: tuple[str, ...]
    rows: list[list[str | None]]
    total: int

    @classmethod
    def of(cls, answer: Answer, limit: int) -> Self:
        """Shorten an answer to fit an assistant's context."""
        rows = [[_text(cell) for cell in row] for row in answer.rows[:limit]]
        return cls(columns=answer.columns, rows=rows, total=len(answer.rows))


def finished(graph: GraphManager, notices: tuple[str, ...]) -> Finished:
    """Read a finished research."""
    result = read_result(graph)
    return Finished(
        id=result.id,
        answered=result.answered,
        stop_reason=result.stop_reason,
        open_conflicts=sum(conflict.open for conflict in conflict_views(graph)),
        notices=(*notices, *result.notices),
        report=render(graph, "md"),
    )


def verdicts(graph: GraphManager, notices: tuple[str, ...]) -> Verdicts:
    """Read a finished check."""
    result = read_result(graph)
    evidence, sources = _cited(result, {one for claim in result.claims for one in claim.evidence})
    return Verdicts(
        id=result.id,
        notices=(*notices, *result.notices),
        claims=result.claims,
        evidence=evidence,
        sources=sources,
    )


def progress(graph: GraphManager, job: Job | None, *, running: bool) -> Progress:
    """Read how far a research is. Only one that this server has run has a job."""
    state, notices = read_progress(graph), job.notices if job else ()
    status = "running" if running else state.summary.status
    error = (job and job.error) or (state.run and state.run.error)
    read = verdicts if any(request.draft for request in graph.requests()[:1]) else finished
    return Progress(
        id=graph.id,
        status=status,
        round=state.run.round if state.run else 0,
        sources=state.summary.sources,
        usage=state.usage,
        steps=tuple(job.steps.copy()) if job and status != "done" else (),
        notices=(*notices, *state.notices),
        error=None if running else error,
        result=read(graph, notices) if status == "done" else None,
    )


def conflicts(graph: GraphManager) -> Conflicts:
    """Read a research's conflicts."""
    result = read_result(graph)
    sides = (side for conflict in result.conflicts for side in conflict.sides)
    evidence, sources = _cited(result, {one for side in sides for one in side.evidence})
    return Conflicts(conflicts=result.conflicts, evidence=evidence, sources=sources)


def _cited(
    result: Result, ids: set[str]
) -> tuple[tuple[EvidenceResult, ...], tuple[SourceResult, ...]]:
    evidence = tuple(one for one in result.evidence if one.id in ids)
    sources = {one.source for one in evidence}
    return evidence, tuple(one for one in result.sources if one.id in sources)


def _text(cell: Cell) -> str | None:
    if cell is None:
        return None
    text = cell.value if isinstance(cell, NamedNode | Literal) else str(cell)
    more = len(text) - _LONGEST_CELL
    return f"{text[:_LONGEST_CELL]}… [{more} more characters; use SUBSTR]" if more > 0 else text

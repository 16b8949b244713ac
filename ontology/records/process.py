"""Requests, runs, queries and searches."""

from datetime import datetime
from typing import Annotated, ClassVar

from ..node import Json, Link, Node, record
from ..values import (
    ChangeKind,
    PartialDate,
    QueryOrigin,
    QueryStatus,
    RequestForm,
    RunKind,
    RunStatus,
    SearchOutcome,
    StopReason,
)


@record
class Research(Node):
    """The graph's own node, whose id is the research's."""

    name: str | None = None
    created: Annotated[datetime, "dcterms:created"]
    format_version: int


@record
class UserRequest(Node):
    """A question, a follow-up or a draft to check, and the Orchestrator's analysis of it."""

    question: str
    position: int = 0
    draft: str | None = None
    goal: str | None = None
    language: str | None = None
    audience: str | None = None
    time_window: str | None = None
    exclusions: Annotated[tuple[str, ...], "gr:exclusion"] = ()
    criteria: Annotated[tuple[str, ...], "gr:criterion"] = ()
    sites: Annotated[tuple[str, ...], "gr:site"] = ()
    excluded_sites: Annotated[tuple[str, ...], "gr:excludedSite"] = ()
    since: PartialDate | None = None
    until: PartialDate | None = None
    given_pages: Annotated[tuple[str, ...], "gr:givenPage"] = ()
    only_given: bool = False
    form: RequestForm | None = None
    title: str | None = None
    length: int | None = None
    instructions: str | None = None
    fixed_outline: bool = False
    planned: bool = False
    has_query: Annotated[tuple[str, ...], Link("Query")] = ()
    considered: Annotated[tuple[str, ...], Link("Statement")] = ()


@record
class Run(Node):
    """One `research`, `ask`, `refresh` or `check`. Resuming continues the same run."""

    also: ClassVar[str | None] = "prov:Activity"

    kind: RunKind
    position: int = 0
    request: Annotated[str, Link("UserRequest")]
    engine: str
    local_models: bool = False
    models: Annotated[tuple[str, ...], "gr:model"] = ()
    settings: Json | None = None
    status: RunStatus = "running"
    round: int = 0
    stop_reason: StopReason | None = None
    error: str | None = None
    notices: Annotated[tuple[str, ...], "gr:notice"] = ()
    warning: str | None = None
    started: Annotated[datetime | None, "prov:startedAtTime"] = None
    ended: Annotated[datetime | None, "prov:endedAtTime"] = None
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    searches: int = 0
    cost_usd: float | None = None
    tokens_by_agent: Json | None = None


@record
class Query(Node):
    """Something to search for, with how well it has been answered."""

    text: str
    position: int = 0
    focus: str | None = None
    origin: QueryOrigin = "user"
    reason: str | None = None
    priority: float = 0.5
    status: QueryStatus = "pending"
    round: int | None = None
    sufficiency: float | None = None
    coverage: float | None = None
    independent_sources: int | None = None
    quality: float | None = None
    freshness: float | None = None
    open_conflicts: int | None = None
    missing: str | None = None
    backends: Annotated[tuple[str, ...], "gr:sendTo"] = ()
    news: bool = False
    aims_at: Annotated[str | None, Link("Statement", "Conflict", "DraftClaim")] = None
    parent_of: Annotated[tuple[str, ...], Link("Query")] = ()
    searched_by: Annotated[tuple[str, ...], Link("SearchRun")] = ()
    duplicate_of: Annotated[str | None, Link("Query")] = None


@record
class SearchRun(Node):
    """One search of one back end."""

    also: ClassVar[str | None] = "prov:Activity"

    backend: str
    words: str
    outcome: SearchOutcome
    error: str | None = None
    started: Annotated[datetime | None, "prov:startedAtTime"] = None
    ended: Annotated[datetime | None, "prov:endedAtTime"] = None
    run: Annotated[str | None, Link("Run")] = None
    left_out: tuple[str, ...] = ()
    found_source: Annotated[tuple[str, ...], Link("Source")] = ()


@record
class Change(Node):
    """A difference from the earlier state that a run found."""

    kind: ChangeKind
    text: str
    run: Annotated[str, Link("Run")]
    about: Annotated[str, Link("Statement", "Conflict", "Ruling")]
    replaces: Annotated[str | None, Link("Statement")] = None

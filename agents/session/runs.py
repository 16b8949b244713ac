"""A Run's record: how it begins, what it uses, and how it ends."""

import asyncio
import json
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import get_args

from ...ontology.errors import GraphResearcherError, UsageError
from ...ontology.node import Json
from ...ontology.records import Run
from ...ontology.values import RunKind
from ...store import GraphManager
from ...store.usage import usage
from ..config import load_settings
from ..events import Agent
from ..middleware.ledger import Ledger
from ..middleware.outcomes import Outcomes
from ..middleware.secrets import scrub
from ..search.base import SearchError
from ..settings import NAMES, Settings

_LIMITS = (
    "depth",
    "max_rounds",
    "max_tokens",
    "max_cost",
    "input_price",
    "output_price",
    "language",
    "words",
    "outline",
    "instructions",
)
_MODELS = (
    *(name for name in NAMES if name.endswith("model")),
    "context_tokens",
    "temperature",
    "reasoning_effort",
)
_TICK = 0.5  # Seconds between updates of the usage.


def begin(graph: GraphManager, kind: RunKind, request: str, settings: Settings) -> str:
    """Add a run that has yet to be done."""
    position = len(graph.runs())
    run = Run(
        id=graph.mint("run", position),
        kind=kind,
        position=position,
        request=request,
        engine=settings.chosen_engine,
        settings=Json(json.dumps(settings.public(), sort_keys=True)),
        started=datetime.now(UTC),
    )
    return graph.add_node(run)


def add_notice(graph: GraphManager, run: str, notice: str) -> None:
    """Keep something that the user should know with the run."""
    with graph.transaction():
        graph.update_node(run, notices=(*graph.require(run, Run).notices, notice))


def failure_message(error: Exception, settings: Settings) -> str:
    """Return what a user is told of a failure."""
    if isinstance(error, GraphResearcherError | OSError):
        return scrub(str(error), settings)
    return f"An unexpected {type(error).__name__}: see the research's log."


def inherited_settings(settings: Settings, run: Run) -> Settings:
    """Return the settings for more work on a research: its own, where the user gives none.

    Documents that were researched offline never go to a model unless the user asks for that.
    """
    if run.engine != "llm" and settings.engine == "auto":
        settings = replace(settings, engine="offline")
    try:
        stored = json.loads(run.settings or "{}")
        names = () if run.status == "done" else _LIMITS
        names += () if run.status == "failed" else _MODELS
        kept = {n: stored[n] for n in names if n in stored and n not in settings.origins}
        earlier = load_settings(**kept)
    except (ValueError, TypeError, UsageError):  # An imported run can hold anything.
        return settings
    return replace(settings, **{name: getattr(earlier, name) for name in kept})


def for_follow_ups(settings: Settings) -> Settings:
    """Return the settings without the length and outline that were given for one report."""
    given = (name for name in ("words", "outline") if settings.origins.get(name, "flag") == "flag")
    return replace(settings, **dict.fromkeys(given))


@asynccontextmanager
async def accounting(graph: GraphManager, run: Run, ledger: Ledger) -> AsyncGenerator[None]:
    """Keep the run's usage current, on top of what it had used before."""
    ledger.add(usage([run]))
    before: dict[str, int] = json.loads(run.tokens_by_agent or "{}")

    def save() -> None:
        spent = {agent: ledger.spent(agent) for agent in get_args(Agent)}
        tokens = {a: before.get(a, 0) + u.input_tokens + u.output_tokens for a, u in spent.items()}
        split = Json(json.dumps(tokens)) if any(tokens.values()) else None
        with suppress(GraphResearcherError):  # A full disk is reported by the work itself.
            graph.update_node(run.id, **vars(ledger.spent()), tokens_by_agent=split)

    async def tick() -> None:
        while True:
            await asyncio.sleep(_TICK)
            save()

    ticking = asyncio.create_task(tick())
    try:
        yield
    finally:
        ticking.cancel()
        save()
        with suppress(GraphResearcherError):
            graph.update_node(run.id, warning=_fallback_warning(run, ledger.outcomes))


def _fallback_warning(run: Run, outcomes: Outcomes) -> str | None:
    """Return the warning for a run in which no request to the model got a usable reply."""
    if outcomes.answered or (run.model_calls and not run.warning):  # Or before it was resumed.
        return None
    if not outcomes.likely_cause:
        return run.warning
    what = {"ask": "a follow-up", "refresh": "a refresh"}.get(run.kind, f"this {run.kind}")
    return (
        f"The model did no step of {what}: the offline engine did them all. "
        f"The likely cause is that {outcomes.likely_cause}."
    )


@asynccontextmanager
async def running(graph: GraphManager, run: Run, settings: Settings) -> AsyncGenerator[None]:
    """Mark the run as running, and then as done, interrupted or failed."""
    uses_model = settings.chosen_engine == "llm"
    shown = settings.public()
    graph.update_node(
        run.id,
        status="running",
        error=None,
        ended=None,
        stop_reason=None,
        engine=settings.chosen_engine,
        models=tuple({shown[n] for n in shown if n.endswith("model")} if uses_model else ()),
        settings=Json(json.dumps(shown, sort_keys=True)),
    )
    outcome: dict[str, object] = {"status": "interrupted"}
    try:
        yield
        outcome = {"status": "done", "ended": datetime.now(UTC)}
        if run.kind == "refresh":
            reasons = [one.stop_reason for one in graph.runs() if one.stop_reason]
            outcome["stop_reason"] = reasons[-1] if reasons else None
    except Exception as error:
        outcome = {"status": "failed", "error": failure_message(error, settings)}
        if isinstance(error, SearchError):
            outcome["stop_reason"] = "search_failed"
        raise
    finally:
        # On a full disk the run stays "running", which is read as interrupted.
        with suppress(*() if outcome["status"] == "done" else (GraphResearcherError,)):
            graph.update_node(run.id, **outcome)

"""Shows the settings in force, and tries the services that they name."""

import asyncio
import time
from collections.abc import Awaitable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import BaseModel

from ..ontology.errors import GraphResearcherError
from ..ontology.plurals import counted
from .config import check_settings
from .events import Agent
from .meaning.catalog import describe_reading
from .middleware.prices import price_of
from .middleware.services import Services
from .search import registry
from .search.base import SearchQuery
from .settings import NAMES, Settings, bare_url, variable
from .web.fetcher import Fetcher

_MODEL_TIMEOUT = 30.0


@dataclass(frozen=True)
class Setting:
    """One setting as it can be shown: `value` holds no key or password."""

    variable: str
    value: str
    origin: str


@dataclass(frozen=True)
class Finding:
    """How trying one service went."""

    subject: str
    status: Literal["ok", "failed", "skipped"]
    message: str


class Readiness(BaseModel):
    """Whether you can answer."""

    ready: bool


def describe(settings: Settings) -> list[Setting]:
    """Return every setting with its masked value and where that came from."""
    return [
        Setting(variable(name), _shown(name, getattr(settings, name)), settings.origin(name))
        for name in NAMES
    ]


async def probe(settings: Settings, search: Sequence[str] = ()) -> list[Finding]:
    """Make one small call to each model and back end. A failure is a finding, not an error."""
    search = list(dict.fromkeys(search or [registry.DEFAULT]))
    probing = replace(
        settings,
        retries=0,
        max_tokens=None,
        max_cost=None,
        model_timeout=min(settings.model_timeout, _MODEL_TIMEOUT),
    )
    agents: dict[str, Agent] = {name: agent for agent, name in settings.models.items()}
    if settings.chosen_engine == "offline":
        agents = {}
    with TemporaryDirectory() as empty_cache:
        async with aclosing(Services(probing, Path(empty_cache), lambda _: None)) as services:
            findings = await asyncio.gather(
                *(_try(f"Model {name}", _ask(services, settings, a)) for name, a in agents.items()),
                *(_try(f"Search {name}", _search(services, name)) for name in search),
            )
    unused = Finding("Model", "skipped", "The offline engine is in use, which needs no model.")
    others = ", ".join(name for name in registry.names() if name not in search)
    untried = Finding("Search", "skipped", f"Try another with --search NAME: {others}.")
    reading = Finding("Reading", "ok", describe_reading(settings))
    return [reading, *([] if agents else [unused]), *findings, *([untried] if others else [])]


async def _ask(services: Services, settings: Settings, agent: Agent) -> str:
    """Call an agent's model, and return its price. `settings` still have the user's budget."""
    check_settings(settings)
    system, user = "This is a test of the connection.", 'Reply with {"ready": true}.'
    await services.model.ask(agent, system, user, Readiness, max_output=200)
    price = price_of(settings.models[agent], settings)
    if price is None:
        return "its price is unknown"
    return f"${price.input:g} in and ${price.output:g} out per million tokens"


async def _search(services: Services, name: str) -> str:
    """Search a back end, and say what it found."""
    registry.check([name], services.settings)
    backend = registry.create(name, services, Fetcher(services))
    found = await backend.count(SearchQuery("Resource Description Framework"))
    keyless = name == "tavily" and not services.settings.tavily_api_key
    return f"with {counted(found, 'result')}{', in rate-limited keyless mode' * keyless}"


async def _try(subject: str, attempt: Awaitable[str]) -> Finding:
    started = time.monotonic()
    try:
        detail = await attempt
    except GraphResearcherError as error:
        return Finding(subject, "failed", str(error))
    return Finding(subject, "ok", f"Answered after {time.monotonic() - started:.1f} s, {detail}.")


def _shown(name: str, value: object) -> str:
    if value is None:
        return "not set"
    if name.endswith("_key"):
        return f"set, {len(str(value))} characters"
    return bare_url(str(value)) if name.endswith("_url") else str(value)

"""What the agents tell whoever is watching."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Agent = Literal["Orchestrator", "Searcher", "Verifier", "Reporter"]


@dataclass(frozen=True)
class Event:
    """One line of progress. A warning is something that the user should not miss."""

    agent: Agent
    message: str
    warning: bool = False


Listener = Callable[[Event], None]
"""Is called from any thread."""

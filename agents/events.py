"""What the agents tell whoever is watching."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Agent = Literal["Orchestrator", "Searcher", "Verifier", "Reporter"]


@dataclass(frozen=True)
class Event:
    """One line of progress.

    Attributes:
        warning: The user should not miss it. It is kept in the result and told in the report.
        passing: It is a warning for the moment only, such as a retry.
    """

    agent: Agent
    message: str
    warning: bool = False
    passing: bool = False


Listener = Callable[[Event], None]
"""Is called from any thread."""

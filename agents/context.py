"""What the agents work with during one run. All that they know is in the graph."""

from dataclasses import dataclass, field

from ..ontology.records import Run, UserRequest
from ..store import GraphManager
from .control import Control
from .documents.page import Page
from .engines.base import Engine
from .events import Agent, Event, Listener
from .middleware.ledger import Ledger
from .search.base import Backend
from .settings import Settings


@dataclass(frozen=True, kw_only=True)
class Context:
    """One run's graph, engine and services.

    Attributes:
        pages: What the searches have returned, by URL, so that a refresh need not fetch it.
    """

    graph: GraphManager
    run_id: str
    settings: Settings
    engine: Engine
    backends: tuple[Backend, ...]
    ledger: Ledger
    control: Control
    listener: Listener
    pages: dict[str, list[Page]] = field(default_factory=dict[str, list[Page]])

    @property
    def run(self) -> Run:
        """The run, as it stands."""
        return self.graph.require(self.run_id, Run)

    @property
    def request(self) -> UserRequest:
        """The request that the run serves."""
        return self.graph.require(self.run.request, UserRequest)

    def say(self, agent: Agent, message: str, *, warning: bool = False) -> None:
        """Tell whoever is watching. A warning is also kept in the result."""
        self.listener(Event(agent, message, warning))

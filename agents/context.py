"""What the agents work with during one run. All that they know is in the graph."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..ontology.records import Run, UserRequest
from ..store import GraphManager
from .control import Control
from .documents.page import Page
from .documents.passages import Passage
from .engines.protocols import Engine
from .events import Agent, Event, Listener
from .meaning.base import Meaning
from .middleware.ledger import Ledger
from .search.base import Backend
from .settings import Settings

if TYPE_CHECKING:
    from .middleware.model import Model
    from .search.online import Online


@dataclass(frozen=True, kw_only=True)
class Context:
    """One run's graph, engine and services.

    Attributes:
        disclose: Adds the conflicts that the open transaction creates to an existing report.
        online: The ways to the web, unless nothing may leave the machine.
        model: The language model, unless the engine is offline.
        shortlists: By query, the passages that wait for the round's reading.
        papers: For each DOI, the page under which the research has it.
        pages: What the searches have returned, by URL, so that a refresh need not fetch it.
    """

    graph: GraphManager
    run_id: str
    settings: Settings
    engine: Engine
    meaning: Meaning
    backends: tuple[Backend, ...]
    ledger: Ledger
    control: Control
    listener: Listener
    disclose: Callable[[GraphManager], None]
    online: "Online | None" = None
    model: "Model | None" = None
    shortlists: dict[str, list[Passage]] = field(default_factory=dict[str, list[Passage]])
    papers: dict[str, Page] = field(default_factory=dict[str, Page])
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

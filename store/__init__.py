"""The workspace and the Graph Manager."""

from importlib import import_module
from typing import TYPE_CHECKING

from ..ontology.errors import GraphResearcherError, UsageError
from .errors import GraphError, ResearchBusyError, SparqlError

if TYPE_CHECKING:
    from .folder import Summary
    from .graph.sections import Line
    from .manager import GraphManager
    from .result import Result
    from .transaction import Commit
    from .workspace import Workspace

__all__ = [
    "Commit",
    "GraphError",
    "GraphManager",
    "GraphResearcherError",
    "Line",
    "ResearchBusyError",
    "Result",
    "SparqlError",
    "Summary",
    "UsageError",
    "Workspace",
]

_MODULES = {
    "Commit": ".transaction",
    "GraphManager": ".manager",
    "Line": ".graph.sections",
    "Result": ".result",
    "Summary": ".folder",
    "Workspace": ".workspace",
}


def __getattr__(name: str) -> object:
    """Import a class on first use, so that a command loads only what it needs."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)

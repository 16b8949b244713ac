"""The workspace and the Graph Manager."""

from .errors import GraphError, ResearchBusyError, SparqlError
from .folder import Summary
from .manager import GraphManager
from .manager.sections import Line
from .transaction import Commit
from .workspace import Workspace

__all__ = [
    "Commit",
    "GraphError",
    "GraphManager",
    "Line",
    "ResearchBusyError",
    "SparqlError",
    "Summary",
    "Workspace",
]

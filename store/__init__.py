"""The workspace and the Graph Manager."""

from ..ontology.errors import GraphResearcherError, UsageError
from .errors import GraphError, ResearchBusyError, SparqlError
from .folder import Summary
from .manager import GraphManager
from .manager.sections import Line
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

"""The workspace and the Graph Manager."""

from ..ontology.errors import GraphResearcherError, UsageError
from .errors import GraphError, ResearchBusyError, SparqlError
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

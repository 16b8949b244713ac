"""The operations on one research's graph, one module for each part of the ontology."""

from .edits import EditOperations
from .evidence import EvidenceOperations
from .grids import GridOperations
from .queries import QueryOperations
from .rulings import RulingOperations


class Graph(QueryOperations, EvidenceOperations, RulingOperations, EditOperations, GridOperations):
    """All reads and writes of records. The views are built on it, and `GraphManager` on both."""

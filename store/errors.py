"""The errors of the store."""

from ..ontology.errors import GraphResearcherError


class GraphError(GraphResearcherError):
    """A write would break the graph's rules, or a node is not there. Nothing was changed."""


class ResearchBusyError(GraphResearcherError):
    """Another writer holds the research."""


class SparqlError(GraphResearcherError):
    """A query was refused, does not parse, or was stopped."""

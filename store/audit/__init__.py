"""Verifies a research with no model and no network."""

from ...ontology.plurals import counted
from ...ontology.records import Run, Statement
from ...ontology.terms import URN
from ..manager import GraphManager
from .evidence import evidence_failures
from .failure import Failure
from .identity import identity_failures
from .report import report_failures
from .shapes import shacl_failures
from .structure import structure_failures

__all__ = ["Failure", "audit", "content_failures", "shacl_failures"]


def audit(graph: GraphManager) -> list[Failure]:
    """Return all failures. Content is checked only if the graph is well-formed."""
    malformed = structure_failures(graph.reader.match(None, None, None))
    return [*(malformed or content_failures(graph)), *shacl_failures(graph)]


def content_failures(graph: GraphManager) -> list[Failure]:
    """Return what is wrong with the hashes, the quotes and the report of a well-formed graph."""
    failures = [*evidence_failures(graph), *report_failures(graph)]
    unverified = graph.search_nodes(Statement, unverified=True)
    if unverified or graph.search_nodes(Run, engine="legacy"):
        message = (
            "This research cannot be verified: it was imported without quotes, and has "
            f"{counted(len(unverified), 'unverified statement')}."
        )
        failures.insert(0, Failure("legacy", URN + graph.id, message))
    else:
        named = {failure.node for failure in failures}
        failures += [failure for failure in identity_failures(graph) if failure.node not in named]
    return list(dict.fromkeys(failures))

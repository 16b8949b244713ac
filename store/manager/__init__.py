"""The Graph Manager: the only writer of a research's graph."""

from typing import TYPE_CHECKING

from .evidence import EvidenceOperations
from .queries import QueryOperations
from .rulings import RulingOperations
from .sections import SectionOperations

if TYPE_CHECKING:
    import rdflib

    from ..views.topics import ReportContext


class GraphManager(QueryOperations, EvidenceOperations, RulingOperations, SectionOperations):
    """One research's graph. Get it from a `Workspace`, and close it when you are done."""

    def export_report_context(self, request: str | None = None) -> "ReportContext":
        """Return all that a report on a request, by default the first, is written from."""
        from ..views.topics import report_context

        return report_context(self, request or self.requests()[0].id)

    def to_rdflib(self) -> "rdflib.Graph":
        """Return a copy of the graph for rdflib."""
        from ..formats.convert import to_rdflib

        return to_rdflib(self)

"""The Graph Manager: the only writer of a research's graph."""

from typing import TYPE_CHECKING

from .graph import Graph
from .views.context import ReportContext, report_context

if TYPE_CHECKING:
    import rdflib


class GraphManager(Graph):
    """One research's graph. Get it from a `Workspace`, and close it when you are done."""

    def export_report_context(self, request: str | None = None) -> ReportContext:
        """Return the queries, statements and conflicts of a request, by default the first."""
        return report_context(self, request or self.requests()[0].id)

    def to_rdflib(self) -> "rdflib.Graph":
        """Return a copy of the graph for rdflib."""
        from .graph.rdflib_copy import to_rdflib

        return to_rdflib(self.reader.match(None, None, None))

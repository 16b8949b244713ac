"""The formats in which the Report tab saves the report and the graph."""

from collections.abc import Callable
from functools import partial

from ...ontology.terms import short_id
from ...store import GraphManager
from ...store.reports import render
from ..dialogs.save import Formats

_REPORTS = {
    "Markdown": ("md", "md"),
    "Web page": ("html", "html"),
    "Word": ("docx", "docx"),
    "PDF": ("pdf", "pdf"),
    "The references as BibTeX": ("bibtex", "bib"),
    "The references as RIS": ("ris", "ris"),
    "The references as CSL-JSON": ("csl-json", "csl.json"),
    "The result as JSON": ("json", "json"),
}
_GRAPHS = {
    "The graph as Turtle": ("turtle", "ttl", False),
    "The same, without your files' paths": ("turtle", "ttl", True),
    "The graph as JSON-LD": ("jsonld", "jsonld", False),
    "The graph as N-Triples": ("ntriples", "nt", False),
    "The graph drawn on a web page, without paths": ("html", "html", True),
}


def export_formats(
    graph: GraphManager, warn: Callable[[str], None], *, has_report: bool
) -> Formats:
    """Return the formats that can be saved now. `warn` is told of a font that the PDF lacks."""
    name = short_id(graph.id)
    reports = {
        title: (f"report-{name}.{suffix}", partial(render, graph, format, None, warn))
        for title, (format, suffix) in _REPORTS.items()
        if has_report or format == "json"
    }
    graphs = {
        title: (f"graph-{name}.{suffix}", partial(_export, graph, format, hide_paths))
        for title, (format, suffix, hide_paths) in _GRAPHS.items()
    }
    return {**reports, **sheet_formats(graph), **graphs}


def sheet_formats(graph: GraphManager) -> Formats:
    """Return the formats of the research's grids and timelines, if it has any."""
    return {
        title: (f"table-{short_id(graph.id)}.{format}", partial(render, graph, format))
        for title, format in (("The table as CSV", "csv"), ("The table for Excel", "xlsx"))
        if graph.grids() or graph.timelines()
    }


def _export(graph: GraphManager, format: str, hide_paths: bool) -> str:
    from ...store.formats.export import export

    return export(graph, format, hide_paths=hide_paths)

"""The report in each format, with the same citations in all of them."""

from collections.abc import Callable
from typing import Literal, get_args, overload

from ...ontology.errors import UsageError
from ..manager import GraphManager
from ..views.result import read_result
from .bibliography.files import to_bibtex, to_csl_json, to_ris
from .compose import compose
from .handout import read_handout
from .sheets import csv_of, xlsx_of
from .writers.html import to_html
from .writers.markdown import to_markdown

TextFormat = Literal["md", "html", "json", "csv", "bibtex", "ris", "csl-json"]
BinaryFormat = Literal["docx", "pdf", "xlsx"]
FORMATS: tuple[str, ...] = (*get_args(TextFormat), *get_args(BinaryFormat))

_BIBLIOGRAPHIES = {"bibtex": to_bibtex, "ris": to_ris, "csl-json": to_csl_json}
_Warn = Callable[[str], None]


@overload
def render(graph: GraphManager, format: TextFormat = "md", style: str | None = None) -> str: ...
@overload
def render(graph: GraphManager, format: BinaryFormat, style: str | None = None) -> bytes: ...
@overload
def render(
    graph: GraphManager, format: str, style: str | None = None, warn: _Warn = ...
) -> str | bytes: ...
def render(
    graph: GraphManager,
    format: str = "md",
    style: str | None = None,
    warn: _Warn = lambda _: None,
) -> str | bytes:
    """Return the report. A research that has no report yet can only be had as JSON.

    Args:
        graph: The research.
        format: One of `FORMATS`.
        style: The name or the file of a CSL style, in place of numbered citations.
        warn: Is told when this machine lacks a font that the PDF needs.
    """
    if format not in FORMATS:
        raise UsageError(f"A report has no format {format!r}. Use {', '.join(FORMATS)}.")
    if style is not None and format in ("json", "csv", "xlsx", *_BIBLIOGRAPHIES):
        raise UsageError(f"A citation style applies to md, html, docx and pdf, not to {format}.")
    match format:
        case "json":
            return read_result(graph).to_json(indent=2) + "\n"
        case "csv":
            return csv_of(graph)
        case "xlsx":
            return xlsx_of(graph)
        case "md":
            return to_markdown(compose(graph, style))
        case "html":
            return to_html(compose(graph, style))
        case "docx":
            from .writers.word import to_docx

            return to_docx(compose(graph, style))
        case "pdf":
            from .writers.pdf import to_pdf

            return to_pdf(compose(graph, style), warn)
        case _:
            return _BIBLIOGRAPHIES[format]([one.work for one in read_handout(graph).entries])

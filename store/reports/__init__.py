"""The report in each format, with the same citations in all of them.

A format's modules are imported only when it is asked for, which keeps the commands quick to start.
"""

from collections.abc import Callable
from typing import Literal, get_args, overload

from ...ontology.errors import UsageError
from ..manager import GraphManager

TextFormat = Literal["md", "html", "json", "csv", "bibtex", "ris", "csl-json"]
BinaryFormat = Literal["docx", "pdf", "xlsx"]
FORMATS: tuple[str, ...] = (*get_args(TextFormat), *get_args(BinaryFormat))

_DOCUMENTS = ("md", "html", "docx", "pdf")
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
    if style is not None and format not in _DOCUMENTS:
        raise UsageError(f"A citation style applies to md, html, docx and pdf, not to {format}.")
    if format in _DOCUMENTS:
        return _document(graph, format, style, warn)
    if format == "json":
        from ..views.result import read_result

        return read_result(graph).to_json(indent=2) + "\n"
    if format in ("csv", "xlsx"):
        from .sheets import csv_of, xlsx_of

        return csv_of(graph) if format == "csv" else xlsx_of(graph)
    from .bibliography.files import to_bibtex, to_csl_json, to_ris
    from .handout import read_handout

    write = {"bibtex": to_bibtex, "ris": to_ris, "csl-json": to_csl_json}[format]
    return write([one.work for one in read_handout(graph).entries])


def _document(graph: GraphManager, format: str, style: str | None, warn: _Warn) -> str | bytes:
    from .compose import compose

    manuscript = compose(graph, style)
    match format:
        case "md":
            from .writers.markdown import to_markdown

            return to_markdown(manuscript)
        case "html":
            from .writers.html import to_html

            return to_html(manuscript)
        case "docx":
            from .writers.word import to_docx

            return to_docx(manuscript)
        case _:
            from .writers.pdf import to_pdf

            return to_pdf(manuscript, warn)

"""The report as Markdown, HTML, docx or JSON, with the same numbering in each."""

from typing import Literal, get_args, overload

from ...ontology.errors import UsageError
from ..manager import GraphManager
from ..views.result import read_result
from .handout import read_handout
from .html import to_html
from .markdown import to_markdown

TextFormat = Literal["md", "html", "json"]
FORMATS: tuple[str, ...] = (*get_args(TextFormat), "docx")


@overload
def render(graph: GraphManager, format: TextFormat = "md") -> str: ...
@overload
def render(graph: GraphManager, format: Literal["docx"]) -> bytes: ...
@overload
def render(graph: GraphManager, format: str) -> str | bytes: ...
def render(graph: GraphManager, format: str = "md") -> str | bytes:
    """Return the report. Only JSON can be had of a research that has no report yet."""
    match format:
        case "json":
            return read_result(graph).to_json(indent=2) + "\n"
        case "md":
            return to_markdown(read_handout(graph))
        case "html":
            return to_html(read_handout(graph))
        case "docx":
            from .word import to_docx

            return to_docx(read_handout(graph))
        case _:
            raise UsageError(f"A report has no format {format!r}. Use {', '.join(FORMATS)}.")

"""The `report` command."""

import sys
from pathlib import Path

import click

from ...ontology.errors import UsageError
from . import options
from .headless import list_flags
from .terminal import deliver, tell

_BY_EXTENSION = {
    ".md": "md",
    ".markdown": "md",
    ".txt": "md",
    "": "md",
    ".html": "html",
    ".htm": "html",
    ".docx": "docx",
    ".pdf": "pdf",
    ".json": "json",
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".bib": "bibtex",
    ".ris": "ris",
    ".csl.json": "csl-json",
}


@click.command()
@options.research_id
@click.option(
    "--format",
    type=click.Choice(list(dict.fromkeys(_BY_EXTENSION.values()))),
    help="The default goes by the file's extension, and is md without one.",
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write it to this file."
)
@click.option(
    "--style", metavar="NAME|FILE", help="Cite in a CSL style: apa, chicago, ieee, or a .csl file."
)
def report(
    research: str | None, format: str | None, output: Path | None, style: str | None
) -> None:
    """Print a research's report or its bibliography, or write it to a file to hand over."""
    from ...store.reports import render

    format = format or (_format_of(output) if output else "md")
    if format in ("docx", "pdf", "xlsx") and output is None and sys.stdout.isatty():
        raise UsageError(f"A {format} file cannot be shown in a terminal. Add -o report.{format}.")
    with options.workspace().read(research) as graph:
        deliver(render(graph, format, style, tell), output)
        list_flags(graph)


def _format_of(output: Path) -> str:
    for extension in ("".join(output.suffixes[-2:]), output.suffix):
        if format := _BY_EXTENSION.get(extension.lower()):
            return format
    raise UsageError(
        f"A report cannot be written as {output.suffix}. Name the file .md, .html, .docx, .pdf, "
        ".json, .csv, .xlsx, .bib, .ris or .csl.json, or give --format."
    )

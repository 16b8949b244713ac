"""The `report` command."""

import sys
from pathlib import Path

import click

from ...ontology.errors import UsageError
from . import options
from .terminal import deliver

_BY_EXTENSION = {
    ".md": "md",
    ".markdown": "md",
    ".txt": "md",
    "": "md",
    ".html": "html",
    ".htm": "html",
    ".docx": "docx",
    ".json": "json",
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
def report(research: str | None, format: str | None, output: Path | None) -> None:
    """Print a research's report, or write it to a file to hand over."""
    from ...store.reports import render

    extension = output.suffix.lower() if output else ""
    format = format or _BY_EXTENSION.get(extension)
    if format is None:
        raise UsageError(
            f"A report cannot be written as {extension}. Name the file .md, .html, .docx or .json, "
            "or give --format. For a PDF, print the HTML page."
        )
    if format == "docx" and output is None and sys.stdout.isatty():
        raise UsageError("A docx file cannot be shown in a terminal. Add -o report.docx.")
    with options.workspace().read(research) as graph:
        content = render(graph, format)
    deliver(content, output)

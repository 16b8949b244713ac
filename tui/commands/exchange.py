"""The commands that pass a research on and verify it: `export`, `import`, `audit`, `publish`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...ontology.errors import GraphResearcherError, UsageError
from ...ontology.plurals import counted
from ...ontology.terms import short_id
from . import options
from .terminal import deliver, tell

if TYPE_CHECKING:
    from ...store import GraphManager

_BY_EXTENSION = {
    ".ttl": "turtle",
    ".jsonld": "jsonld",
    ".json": "jsonld",
    ".nt": "ntriples",
    ".html": "html",
    ".htm": "html",
}
_FILE = click.Path(path_type=Path)


@click.command()
@options.research_id
@click.option(
    "--format",
    type=click.Choice(list(dict.fromkeys(_BY_EXTENSION.values()))),
    help="The default goes by the file's extension, and is turtle otherwise.",
)
@click.option("-o", "--output", type=_FILE, metavar="FILE", help="Write it to this file.")
@click.option("--hide-paths", is_flag=True, help="Give a local file by its name, not its path.")
def export(research: str | None, format: str | None, output: Path | None, hide_paths: bool) -> None:
    """Write a research's whole graph as linked data, or as a page that draws it.

    It holds the full text of every source.
    """
    from ...store.formats.export import export as write

    format = format or _BY_EXTENSION.get(output.suffix.lower() if output else "", "turtle")
    with options.workspace().read(research) as graph:
        content = write(graph, format, hide_paths=hide_paths)
    deliver(content, output)


@click.command("import")
@click.argument("file", type=_FILE)
@click.option("--name", help="A name for it, in place of its own.")
def import_(file: Path, name: str | None) -> None:
    """Add an exported research, or a JSONL graph of the earlier prototype, and print its id."""
    from ...store.formats.importing import import_research

    imported = import_research(options.workspace(), file, name)
    summary, short = imported.summary, short_id(imported.summary.id)
    click.echo(summary.id)
    tell(f"Imported {counted(summary.sources, 'source')} on: {summary.question[:200]}")
    for note in imported.notes:
        tell(note)
    if imported.failures:
        tell(f"Warning: it fails its audit. {imported.failures[0].message}")
        tell(f"See each failure: graphresearcher audit --id {short}")
    tell(f"Open it: graphresearcher open --id {short}")


@click.command()
@click.argument("file", type=_FILE, required=False)
@options.research_id
def audit(file: Path | None, research: str | None) -> None:
    """Verify a research, or an exported FILE, with no model and no network."""
    from ...ontology.records import Document, Evidence
    from ...store.audit import audit as find_failures
    from ...store.views.report import report_view

    if file and research:
        raise UsageError("Give a FILE or --id, not both.")
    with _audited(file, research) as graph:
        if failures := find_failures(graph):
            click.echo("\n".join(map(str, failures)))
            unread = any(failure.check == "structure" for failure in failures)
            raise GraphResearcherError(
                f"The audit found {counted(len(failures), 'failure')}."
                + (" Hashes, quotes and report were not checked." if unread else "")
            )
        report = report_view(graph)
        sentences = [sentence for one in report.sections for sentence in one.sentences]
        asserted = sum(one.kind != "process" and not one.flagged for one in sentences)
        click.echo(
            f"Research {short_id(graph.id)} passes its audit:\n"
            f"  documents that match their hashes: {len(graph.ids(Document))}\n"
            f"  quotes found at their offsets: {len(graph.ids(Evidence))}\n"
            f"  findings and inferences cited, with their figures in their quotes: {asserted}\n"
            f"  references that lead to a source: {len(report.references)}\n"
            "  conflicts that bear on the report are disclosed\n"
            "  no wording differs from what its IRI was derived from\n"
            "  the SHACL shapes hold"
        )
    if own := sum(one.own for one in sentences):
        click.echo(f"The author's own, with no citation to verify: {counted(own, 'sentence')}")
    for one in sentences:
        if one.flagged:
            click.echo(f"Flagged, and not verified: “{one.text}” ({one.flag_note})")
    if not report.sections:
        tell("It has no report yet.")


def _audited(file: Path | None, research: str | None) -> "GraphManager":
    if file is None:
        return options.workspace().read(research)
    from ...store.formats.reading import read_graph

    return read_graph(file).graph


@click.command()
@click.argument("url")
@options.research_id
@click.option("--graph", "name", metavar="IRI", help="The graph's name. Default: the research's.")
def publish(url: str, research: str | None, name: str | None) -> None:
    """Put a research into a triple store as a named graph, and print the graph's name.

    URL is the store's Graph Store Protocol address. Publishing again replaces the graph.
    """
    from ...store.publishing import publish as upload

    with options.workspace().read(research) as graph:
        click.echo(upload(graph, url, name))
    tell(f"Published research {short_id(graph.id)} as that graph.")

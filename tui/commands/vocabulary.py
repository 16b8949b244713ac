"""The `vocabulary` command."""

import click

from .terminal import deliver


@click.command()
@click.option(
    "--format",
    type=click.Choice(["md", "owl", "shacl"]),
    default="md",
    help="A page to read (the default), or Turtle for other tools.",
)
def vocabulary(format: str) -> None:
    """Print the classes and properties of a research's graph."""
    from ...ontology import files
    from ...store.formats.reference import page

    deliver({"md": page, "owl": files.vocabulary, "shacl": files.shapes}[format](), None)

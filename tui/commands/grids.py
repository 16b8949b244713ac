"""The commands that put findings side by side, or in order."""

from typing import TYPE_CHECKING, Any

import click

from . import options
from .research import name_option, run_agents

if TYPE_CHECKING:
    from ...agents.session.places import Places


@click.command()
@click.argument("title", required=False)
@click.option(
    "--row", "rows", multiple=True, metavar="THING", help="A thing to compare. It repeats."
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="QUESTION",
    help='What to ask of each row, such as "2023 revenue" or "When did it open?". It repeats.',
)
@click.option("--each-document", is_flag=True, help="Make a row of every file and given page.")
@options.places
@options.settings
@name_option
@options.output
def compare(
    title: str | None,
    rows: tuple[str, ...],
    columns: tuple[str, ...],
    each_document: bool,
    places: "Places",
    name: str | None,
    **flags: Any,
) -> None:
    """Fill a grid, with a quote behind each cell."""
    run_agents(
        lambda session, settings: session.compare(
            settings, title, rows, columns, places, each_document=each_document, name=name
        ),
        flags,
    )


@click.command()
@click.argument("subject")
@options.places
@options.settings
@name_option
@options.output
def timeline(subject: str, places: "Places", name: str | None, **flags: Any) -> None:
    """List a subject's events in the order in which they happened."""
    run_agents(
        lambda session, settings: session.timeline(settings, subject, places, name=name), flags
    )

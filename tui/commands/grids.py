"""The commands that put findings side by side, or in order."""

from typing import TYPE_CHECKING

import click

from . import options
from .headless import runs_session

if TYPE_CHECKING:
    from ...agents.session.places import Places
    from ...agents.session.session import Session
    from ...agents.settings import Settings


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
@options.name
@options.output
@runs_session
def compare(
    title: str | None,
    rows: tuple[str, ...],
    columns: tuple[str, ...],
    each_document: bool,
    places: "Places",
    settings: "Settings",
    name: str | None,
) -> "Session":
    """Fill a grid, with a quote behind each cell."""
    from ...agents.session.session import Session

    return Session.compare(
        settings, title, rows, columns, places, each_document=each_document, name=name
    )


@click.command()
@click.argument("subject")
@options.places
@options.settings
@options.name
@options.output
@runs_session
def timeline(subject: str, places: "Places", settings: "Settings", name: str | None) -> "Session":
    """List a subject's events in the order in which they happened."""
    from ...agents.session.session import Session

    return Session.timeline(settings, subject, places, name=name)

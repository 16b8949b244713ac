"""The `serve` command."""

from typing import TYPE_CHECKING

import click

from ...ontology.terms import short_id
from . import options
from .terminal import tell

if TYPE_CHECKING:
    from ...store.sparql.answers import Answer


@click.command()
@options.research_id
@options.everything
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=7879, help="Default: 7879; 0 is any."
)
@click.option("--allow-host", multiple=True, metavar="NAME", help="Another name clients may use.")
@options.timeout
def serve(
    research: str | None,
    everything: bool,
    host: str,
    port: int,
    allow_host: tuple[str, ...],
    timeout: float,
) -> None:
    """Offer a research as a read-only SPARQL endpoint, and print its address."""
    from ...store.sparql.endpoint import Endpoint
    from ...store.sparql.runner import run_query

    workspace, research = options.workspace(), options.queried(research, everything)

    def ask(text: str, dataset: dict[str, list[str]]) -> "Answer":
        return run_query(
            workspace, research, text, everything=everything, timeout=timeout, dataset=dataset
        )

    with Endpoint(ask, host, port, allow_host) as endpoint:
        click.echo(endpoint.url)
        what = f"research {short_id(research)}" if research else "all researches"
        tell(f"Serving {what}, read-only. Press Ctrl-C to stop.")
        if not endpoint.private:
            tell("There is no login: anyone who can reach this address can read all of it.")
        endpoint.serve_forever()

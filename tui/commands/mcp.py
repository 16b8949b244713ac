"""The `mcp` command."""

from typing import TYPE_CHECKING, Any

import click

from . import options

if TYPE_CHECKING:
    from ...agents.session.places import Places


@click.command()
@options.places
@options.settings
def mcp(places: "Places", **flags: Any) -> None:
    """Serve an assistant over MCP, on stdin and stdout.

    It can search only the folders given with --docs, and cannot rule on a conflict.
    """
    from ...agents.config import check_settings, load_settings
    from ...agents.search import registry
    from ..mcp.scope import Scope
    from ..mcp.server import build_server

    settings, scope = load_settings(**flags), Scope(places)
    check_settings(settings)
    registry.check(places.engines, settings)
    build_server(settings, scope).run("stdio")

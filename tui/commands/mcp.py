"""The `mcp` command."""

from pathlib import Path
from typing import Any

import click

from . import options


@click.command()
@options.places
@options.settings
def mcp(docs: tuple[Path, ...], web: bool, **flags: Any) -> None:
    """Serve an assistant over MCP, on stdin and stdout.

    It can search only the folders given with --docs, and cannot rule on a conflict.
    """
    from ...agents.config import load_settings
    from ..mcp.scope import Scope
    from ..mcp.server import build_server

    settings, scope = load_settings(**flags), Scope(docs, web)
    settings.validate()
    build_server(settings, scope).run("stdio")

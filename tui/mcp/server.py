"""Puts the tools on a server of the official SDK."""

from importlib.metadata import version
from inspect import getdoc
from pathlib import Path

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

from ...agents.settings import Settings
from ...ontology.files import vocabulary
from .scope import Scope
from .tools import Tools


def build_server(settings: Settings, scope: Scope) -> MCPServer:
    """Return the server, ready to run."""
    guide = Path(__file__).with_name("instructions.md").read_text(encoding="utf-8")
    server: MCPServer = MCPServer(
        "graphresearcher",
        title="GraphResearcher",
        version=version("graphresearcher"),
        instructions=f"{guide}\n{scope}",
        log_level="WARNING",
    )
    tools = Tools(settings, scope)
    adds = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=scope.web)
    reads = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    for tool in (tools.research, tools.check_draft):
        server.add_tool(tool, description=getdoc(tool), annotations=adds)
    for tool in (tools.list_researches, tools.list_conflicts, tools.sparql):
        server.add_tool(tool, description=getdoc(tool), annotations=reads)
    for tool in (tools.read_report, tools.read_vocabulary):
        server.add_tool(tool, annotations=reads, structured_output=False)
    server.resource("graphresearcher://vocabulary", mime_type="text/turtle")(vocabulary)
    return server

"""Registers the tools with a server of the official SDK."""

from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from importlib.metadata import version
from inspect import getdoc
from pathlib import Path

import anyio
from anyio import to_thread
from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

from ...agents.settings import Settings
from ...ontology.files import vocabulary
from .background import BackgroundJobs
from .background_tools import BackgroundTools
from .scope import Scope
from .starting import Starter
from .tools import Tools


def build_server(settings: Settings, scope: Scope) -> MCPServer:
    """Return the server, ready to run."""
    guide = Path(__file__).with_name("instructions.md").read_text(encoding="utf-8")
    jobs = BackgroundJobs()

    @asynccontextmanager
    async def lifespan(_: MCPServer) -> AsyncGenerator[None]:
        try:
            yield
        finally:
            with anyio.CancelScope(shield=True):
                await to_thread.run_sync(jobs.interrupt_all)

    server: MCPServer = MCPServer(
        "graphresearcher",
        title="GraphResearcher",
        version=version("graphresearcher"),
        instructions=f"{guide}\n{scope}",
        log_level="WARNING",
        lifespan=lifespan,
    )
    starter = Starter(settings, scope)
    tools, background = Tools(starter), BackgroundTools(starter, jobs)
    adds = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=scope.web)
    reads = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    starting = (background.start_research, background.start_check)
    steering = (background.resume_research, background.interrupt_research)
    for tool in (*starting, *steering, tools.research, tools.check_draft):
        server.add_tool(tool, description=getdoc(tool), annotations=adds)
    listing = (tools.list_researches, tools.list_conflicts)
    for tool in (background.research_progress, *listing, tools.sparql):
        server.add_tool(tool, description=getdoc(tool), annotations=reads)
    for tool in (tools.read_report, tools.read_vocabulary):
        server.add_tool(tool, annotations=reads, structured_output=False)
    server.resource("graphresearcher://vocabulary", mime_type="text/turtle")(vocabulary)
    return server

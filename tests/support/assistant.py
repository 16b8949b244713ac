"""An MCP client, as an assistant would use the server."""

from mcp import Client

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.places import Places
from graphresearcher.tui.mcp.scope import Scope
from graphresearcher.tui.mcp.server import build_server


def connect(*docs, **places):
    """The SDK's client, on a server in this process."""
    return Client(build_server(load_settings(), Scope(Places.of(docs, **places))))


async def ask(client, tool, progress=None, **arguments):
    reply = await client.call_tool(tool, arguments, progress_callback=progress)
    assert not reply.is_error, reply.content
    return reply.structured_content or reply.content[0].text


async def refusal(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert reply.is_error, reply.content
    return reply.content[0].text

"""The MCP server, through which an assistant can research and read."""

"""All that a user runs: the app, the commands and the MCP server."""

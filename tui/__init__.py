"""All that a user runs: the app, the commands and the MCP server."""

import os

# Textual reads this as it is imported. At its own 60, a key waits up to two frames for its repaint.
os.environ.setdefault("TEXTUAL_FPS", "500")

"""The user interfaces: the terminal app, the commands and the MCP server."""

import os

# Textual reads this as it is imported. At the default 60, a repaint lags two frames behind a key.
os.environ.setdefault("TEXTUAL_FPS", "500")

"""Search back ends: local files and the web."""

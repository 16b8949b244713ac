"""Formats in which a research leaves and enters the workspace."""

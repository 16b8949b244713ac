"""The workspace and the Graph Manager."""

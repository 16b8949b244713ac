"""The vocabulary of a research graph, and its typed records."""

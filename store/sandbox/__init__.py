"""Keeps a user's SPARQL query from writing, reaching the network or running without limit."""

"""SPARQL for users: running queries on snapshots, result formats and the HTTP endpoint."""

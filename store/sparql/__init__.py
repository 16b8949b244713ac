"""SPARQL: the saved queries, and the running of users' own."""

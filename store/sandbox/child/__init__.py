"""What runs in a query's own process.

It is loaded there as a top-level package, to start fast, so it imports nothing from above.
"""

"""Exact checks that code makes, whichever engine proposes."""

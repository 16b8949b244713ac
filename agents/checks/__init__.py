"""Checks that code makes, whichever engine proposes."""

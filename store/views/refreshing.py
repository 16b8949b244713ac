"""What may be said of a refresh that found no change."""

from ...ontology.records import Run


def unchanged(run: Run) -> str:
    """Say that nothing has changed only if nothing kept the run from reading its sources."""
    return "No change was found in what could be read." if run.notices else "Nothing has changed."

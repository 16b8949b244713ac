"""The vocabulary and its shapes, as Turtle."""

from pathlib import Path


def vocabulary() -> str:
    """Return the OWL vocabulary."""
    return Path(__file__).with_name("vocabulary.ttl").read_text(encoding="utf-8")


def shapes() -> str:
    """Return the SHACL shapes that every research satisfies."""
    return Path(__file__).with_name("shapes.ttl").read_text(encoding="utf-8")

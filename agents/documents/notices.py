"""Tells the user of every file that was not read, or not all of it."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...ontology.plurals import counted


def skip_notices(read: int, skipped: Sequence[tuple[str, str]], roots: Sequence[Path]) -> list[str]:
    """Return a notice for each reason, which names all of its files, and then their count."""
    notices = [f"Skipped {names}: {why}." for why, names in _by_reason(skipped, roots).items()]
    total = counted(read + len(skipped), "file")
    return [*notices, f"{len(skipped):,} of {total} could not be read."] if skipped else []


def part_notices(unread: Sequence[tuple[str, str]], roots: Sequence[Path]) -> list[str]:
    """Return a notice for each reason why part of a file was left out."""
    return [f"Left out part of {names}: {why}." for why, names in _by_reason(unread, roots).items()]


def _by_reason(files: Sequence[tuple[str, str]], roots: Sequence[Path]) -> dict[str, str]:
    names: dict[str, list[str]] = {}
    for path, reason in files:
        root = next((one for one in roots if one in Path(path).parents), Path(path).parent)
        names.setdefault(reason, []).append(os.path.relpath(path, root))
    return {reason: ", ".join(each) for reason, each in names.items()}

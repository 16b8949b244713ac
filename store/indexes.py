"""Where the search indexes are kept. They hold the text of the indexed documents."""

import hashlib
import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout


def index_file(cache: Path, paths: Iterable[Path]) -> Path:
    """Return the index of a set of files and folders."""
    spelt = map(os.fsencode, sorted({Path(os.path.abspath(path)) for path in paths}))
    key = hashlib.sha256(b"\0".join(spelt)).hexdigest()[:24]
    return cache / "index" / f"{key}.sqlite"


def index_files(cache: Path) -> list[Path]:
    """Return all indexes."""
    return sorted((cache / "index").glob("*.sqlite"))


def index_lock(file: Path) -> FileLock:
    """Return the lock that is held while an index is read or written."""
    return FileLock(file.with_suffix(".lock"))


def remove_index(file: Path) -> None:
    """Delete an index with its journal. The caller holds its lock."""
    for suffix in ("-journal", ""):
        Path(f"{file}{suffix}").unlink(missing_ok=True)


def remove_unused(cache: Path, used: Collection[Path]) -> None:
    """Delete all other indexes, except one that a process is working on."""
    for file in index_files(cache):
        if file not in used:
            with suppress(Timeout), index_lock(file).acquire(timeout=0):
                remove_index(file)

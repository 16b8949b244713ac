"""Temporary folders. They can hold a research's texts, so none may outlast its process for long.

A folder is locked while it is in use. The system frees the lock when the process is killed.
"""

import shutil
import uuid
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock


@contextmanager
def scratch(parent: Path) -> Generator[Path]:
    """Give an unused path in a folder, and afterwards remove what was put there."""
    parent.mkdir(parents=True, exist_ok=True)
    remove_abandoned(parent)
    with _owned(parent / uuid.uuid4().hex) as path:
        yield path


def remove_abandoned(parent: Path) -> None:
    """Remove the folders that killed processes have left."""
    for path in [one for one in parent.glob("*") if one.is_dir()]:
        with suppress(OSError), _owned(path):  # Timeout is an OSError.
            pass


@contextmanager
def _owned(path: Path) -> Generator[Path]:
    """Lock a path, and remove it at the end. Raises Timeout if it is locked already."""
    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    lock.acquire(timeout=0)
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()

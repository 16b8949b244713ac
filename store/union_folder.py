"""The folder of the derived store behind `sparql --all`, and its lock."""

import shutil
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

FOLDER = "everything"


@contextmanager
def locked(home: Path, while_waiting: Callable[[], None] = lambda: None) -> Generator[None]:
    """Hold the store's lock. `while_waiting` may raise to give up."""
    lock = FileLock(home / f"{FOLDER}.lock")
    while not lock.is_locked:
        while_waiting()
        with suppress(Timeout):
            lock.acquire(timeout=0.2, poll_interval=0.01)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def discarded(home: Path) -> Generator[None]:
    """Remove the store, and keep it from being built again until the block ends.

    Nothing less removes a deleted research's texts from its files.
    """
    with locked(home):
        shutil.rmtree(home / FOLDER, ignore_errors=True)
        yield

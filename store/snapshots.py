"""Snapshots, through which other processes read a research while its owner writes.

Deleting a store's folder under a reader can hang it. So each snapshot gets a new folder, named in
a pointer file, and is renamed before it is deleted, and every reader hard-links its own copy.
"""

import logging
import os
import shutil
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pyoxigraph import Store

from ..ontology.errors import GraphResearcherError
from .files import write_atomically
from .reading import GraphReader

POINTER = "current"
_DELAY = 0.6  # Seconds from a change to its snapshot.
_TRIES = 50
_BATCH = 100_000  # Quads.

log = logging.getLogger("graphresearcher")


def publish(reader: GraphReader, folder: Path) -> None:
    """Make the store's present state the current snapshot, and remove all others."""
    folder.mkdir(exist_ok=True)
    name = uuid.uuid4().hex
    try:
        copy_store(reader, folder / name)
        write_atomically(folder / POINTER, name)
    except OSError:
        shutil.rmtree(folder / name, ignore_errors=True)
        raise
    for old in [path for path in folder.iterdir() if path.is_dir() and path.name != name]:
        with suppress(OSError):  # Windows cannot rename a folder in use. The next call removes it.
            shutil.rmtree(old.replace(old.with_suffix(".tmp")), ignore_errors=True)


def copy_store(reader: GraphReader, target: Path) -> None:
    """Copy the store's present state to a new folder, by hard links where there are any."""
    if _has_hard_links(target.parent):
        reader.store.backup(target)
    else:
        _copy_quads(reader, target)


def _has_hard_links(folder: Path) -> bool:
    """Try one. Oxigraph's backup fails on file systems that refuse them with EPERM."""
    original, link = folder / "probe", folder / "probe-link"
    link.unlink(missing_ok=True)
    original.touch()
    try:
        os.link(original, link)
    except OSError:
        return False
    return True


def _copy_quads(reader: GraphReader, target: Path) -> None:
    copy = GraphReader(Store(target))
    # The iterator sees the store as it is now, whatever is committed meanwhile.
    quads = reader.store.quads_for_pattern(None, None, None)
    try:
        while batch := list(islice(quads, _BATCH)):
            copy.store.extend(batch)
        copy.store.flush()
    finally:
        del quads  # A traceback would keep the iterator, and with it the store's lock.
        copy.release()


def current(folder: Path) -> str:
    """Return the name of the current snapshot, which changes whenever the research does."""
    return (folder / POINTER).read_text(encoding="utf-8")


def copy_current(folder: Path, target: Path) -> None:
    """Link the current snapshot's files into a new folder of the reader's own."""
    for _ in range(_TRIES):
        try:
            snapshot = folder / current(folder)
            target.mkdir(parents=True)
            for path in snapshot.iterdir():
                _link(path, target / path.name)
            if snapshot.is_dir():
                return
        except FileNotFoundError:
            time.sleep(0.02)
        shutil.rmtree(target, ignore_errors=True)
    raise GraphResearcherError("The research has no snapshot to read. Has it just been deleted?")


def _link(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError:  # The file system has no hard links, or the source has gone.
        shutil.copyfile(source, target)


class Publisher:
    """Calls `action` in the background soon after a change, and once more at the end."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action
        self._changed = threading.Event()
        self._closing = threading.Event()
        self._outdated = False
        self._thread = threading.Thread(target=self._work, name="snapshots", daemon=True)
        self._thread.start()

    def changed(self, _: object = None) -> None:
        """Note that the graph has changed."""
        self._outdated = True
        self._changed.set()

    def close(self) -> bool:
        """Stop, and say whether the last snapshot holds everything."""
        self._closing.set()
        self._changed.set()
        self._thread.join()
        self._publish_if_outdated()
        return not self._outdated

    def _work(self) -> None:
        while self._changed.wait() and not self._closing.wait(_DELAY):
            self._changed.clear()
            self._publish_if_outdated()
            if self._closing.is_set():
                return

    def _publish_if_outdated(self) -> None:
        if not self._outdated:
            return
        self._outdated = False
        try:
            self._action()
        except OSError as error:
            self._outdated = True
            log.warning("No snapshot could be written: %s", error)

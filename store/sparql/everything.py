"""The derived store of all researches: a named graph each, and their union as the default graph.

It is brought up to date before it is read. Deleting it loses nothing.
"""

import json
import shutil
import threading
from collections.abc import Generator, Iterable
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pyoxigraph import NamedNode, Quad, Store, Triple

from ...ontology.errors import GraphResearcherError
from ...ontology.terms import URN
from .. import snapshots
from ..files import write_atomically
from ..reading import GraphReader
from ..workspace import Workspace
from .process import QueryStoppedError

FOLDER = "everything"
_VERSIONS = "versions.json"
_COMPACT_AFTER = 50_000  # Changed triples. Uncompacted, the store takes longer to open.


@contextmanager
def snapshot_of_all(workspace: Workspace, cancel: threading.Event | None = None) -> Generator[Path]:
    """Give the folder of a private, current copy, for `Store.read_only`."""
    folder = workspace.home / FOLDER
    with workspace.scratch() as path:
        with _locked(workspace, cancel):
            try:
                _copy_updated(workspace, folder, path, cancel)
            except QueryStoppedError:
                raise
            except (OSError, RuntimeError, GraphResearcherError):  # It is damaged: start again.
                for damaged in (folder, path):
                    shutil.rmtree(damaged, ignore_errors=True)
                _copy_updated(workspace, folder, path, cancel)
        yield path


@contextmanager
def _locked(workspace: Workspace, cancel: threading.Event | None) -> Generator[None]:
    lock = FileLock(workspace.home / f"{FOLDER}.lock")
    while not lock.is_locked:
        _heed(cancel)
        with suppress(Timeout):
            lock.acquire(timeout=0.2, poll_interval=0.01)
    try:
        yield
    finally:
        lock.release()


def _heed(cancel: threading.Event | None) -> None:
    if cancel and cancel.is_set():
        raise QueryStoppedError("The query was cancelled.")


def _copy_updated(
    workspace: Workspace, folder: Path, target: Path, cancel: threading.Event | None
) -> None:
    wanted = _versions(workspace)
    try:
        held: dict[str, str] | None = json.loads((folder / _VERSIONS).read_bytes())
    except (FileNotFoundError, ValueError):
        held = None
    if held != wanted:
        folder.mkdir(exist_ok=True)
        stale = [one for one in wanted if wanted[one] != (held or {}).get(one)]
        # Until the update is published, no version vouches for the graphs that it touches.
        kept = {one: "" if one in stale else version for one, version in wanted.items()}
        write_atomically(folder / _VERSIONS, json.dumps({**kept, "": ""}))
        _update(workspace, folder, wanted, stale, cancel)
        write_atomically(folder / _VERSIONS, json.dumps(wanted))
    snapshots.copy_current(folder / "snapshots", target)


def _versions(workspace: Workspace) -> dict[str, str]:
    versions: dict[str, str] = {}
    for summary in workspace.list_researches():
        folder = workspace.folder(summary.id)
        if folder.owner.exists():  # If its writer was killed, this publishes what it left.
            with workspace.snapshot(summary.id):
                pass
        with suppress(FileNotFoundError):  # It has just been deleted.
            versions[summary.id] = snapshots.current(folder.snapshots)
    return versions


def _update(
    workspace: Workspace,
    folder: Path,
    wanted: Iterable[str],
    stale: Iterable[str],
    cancel: threading.Event | None,
) -> None:
    # The reader holds the only reference, so that not even a traceback keeps the store locked.
    union = GraphReader(Store(folder / "store"))
    try:
        for old_log in (folder / "store").glob("LOG.old.*"):
            old_log.unlink()
        names = {NamedNode(URN + one) for one in wanted}
        changes = 0
        for gone in {NamedNode(name.value) for name in union.store.named_graphs()} - names:
            changes += _replace(union, gone, set())
            union.store.remove_graph(gone)
        for research in stale:
            _heed(cancel)
            with workspace.read(research) as graph:
                triples = {quad.triple for quad in graph.reader.match(None, None, None)}
            changes += _replace(union, NamedNode(URN + research), triples)
        if changes > _COMPACT_AFTER:
            union.store.optimize()
        snapshots.publish(union, folder / "snapshots")
    finally:
        union.release()


def _replace(union: GraphReader, name: NamedNode, triples: set[Triple]) -> int:
    """Make a named graph hold these triples, and return how many changed."""
    before = {quad.triple for quad in union.store.quads_for_pattern(None, None, None, name)}
    removed, added = before - triples, triples - before
    if removed:
        # A triple that only this graph and the union hold leaves both.
        last = [t for t in removed if len([*union.store.quads_for_pattern(*_parts(t))]) <= 2]
        union.store.update(f"DELETE DATA {{ {_block(last)} GRAPH {name} {{ {_block(removed)} }} }}")
    union.store.extend(Quad(*_parts(t), graph) for t in added for graph in (None, name))
    return len(removed) + len(added)


def _parts(triple: Triple) -> tuple[Any, Any, Any]:
    return triple.subject, triple.predicate, triple.object


def _block(triples: Iterable[Triple]) -> str:
    return "".join(f"{triple} .\n" for triple in triples)

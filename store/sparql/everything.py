"""The derived store of all researches: a named graph each, and their union as the default graph.

It is brought up to date before it is read. Deleting it loses nothing.
"""

import json
import shutil
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pyoxigraph import NamedNode, Quad, Store, Triple

from ...ontology.errors import GraphResearcherError
from ...ontology.terms import URN
from .. import snapshots
from ..files import write_atomically
from ..reading import GraphReader
from ..sandbox.process import QueryStoppedError
from ..union_folder import FOLDER, locked
from ..workspace import Workspace

_VERSIONS = "versions.json"
_COMPACT_AFTER = 50_000  # Changed triples. Uncompacted, the store takes longer to open.
_BATCH = 100_000  # Quads. Oxigraph's own batches take a gigabyte of memory.
_QUIET = 10  # Up to this many researches are loaded without a progress message.

Graph = tuple[NamedNode, set[Triple]]
Step = Callable[[int, int], None]


@contextmanager
def snapshot_of_all(
    workspace: Workspace,
    cancel: threading.Event | None = None,
    tell: Callable[[str], None] | None = None,
) -> Generator[Path]:
    """Give the folder of a private, current copy, for `Store.read_only`."""

    def step(done: int, total: int) -> None:
        _raise_if_cancelled(cancel)
        if tell and total > _QUIET and not done:
            tell(f"Taking in {total:,} researches. The next query will not have to.")

    with workspace.scratch() as path:
        with locked(workspace.home, lambda: _raise_if_cancelled(cancel)):
            try:
                _copy_updated(workspace, path, step)
            except QueryStoppedError:
                raise
            except (OSError, RuntimeError, GraphResearcherError):  # It is damaged: rebuild it.
                for damaged in (workspace.home / FOLDER, path):
                    shutil.rmtree(damaged, ignore_errors=True)
                _copy_updated(workspace, path, step)
        yield path


def _raise_if_cancelled(cancel: threading.Event | None) -> None:
    if cancel and cancel.is_set():
        raise QueryStoppedError("The query was cancelled.")


def _copy_updated(workspace: Workspace, target: Path, step: Step) -> None:
    folder, wanted = workspace.home / FOLDER, _versions(workspace)
    try:
        held: dict[str, str] | None = json.loads((folder / _VERSIONS).read_bytes())
    except (FileNotFoundError, ValueError):
        held = None
    if held != wanted:
        if not (held and held.keys() <= wanted.keys() and (folder / "store").is_dir()):
            shutil.rmtree(folder, ignore_errors=True)  # See `union_folder.discarded`.
            folder.mkdir()
            _update(folder, _read(workspace, [*wanted], step), new=True)
        else:
            stale = [one for one in wanted if wanted[one] != held.get(one)]
            # Until the update is published, the graphs that it touches count as outdated.
            write_atomically(folder / _VERSIONS, json.dumps(wanted | dict.fromkeys(stale, "")))
            _update(folder, _read(workspace, stale, step), new=False)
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


def _read(workspace: Workspace, researches: list[str], step: Step) -> Iterator[Graph]:
    for done, research in enumerate(researches):
        step(done, len(researches))
        with workspace.read(research) as graph:
            triples = {quad.triple for quad in graph.reader.match(None, None, None)}
        yield NamedNode(URN + research), triples


def _update(folder: Path, graphs: Iterable[Graph], *, new: bool) -> None:
    # The reader holds the only reference, so that not even a traceback keeps the store locked.
    union = GraphReader(Store(folder / "store"))
    try:
        for old_log in (folder / "store").glob("LOG.old.*"):
            old_log.unlink()
        if new:  # This is not atomic, but a new store has no versions file until it is complete.
            quads = (quad for graph in graphs for quad in _in_both_graphs(*graph))
            for first in quads:
                union.store.bulk_extend(chain([first], islice(quads, _BATCH)))
        if new or sum(_replace(union, *graph) for graph in graphs) > _COMPACT_AFTER:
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
    union.store.extend(_in_both_graphs(name, added))
    return len(removed) + len(added)


def _in_both_graphs(name: NamedNode, triples: set[Triple]) -> Iterator[Quad]:
    return (Quad(*_parts(triple), graph) for triple in triples for graph in (None, name))


def _parts(triple: Triple) -> tuple[Any, Any, Any]:
    return triple.subject, triple.predicate, triple.object


def _block(triples: Iterable[Triple]) -> str:
    return "".join(f"{triple} .\n" for triple in triples)

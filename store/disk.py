"""What a workspace keeps on disk."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..ontology.plurals import counted
from . import indexes, union_folder
from .workspace import Workspace


@dataclass(frozen=True)
class DiskUse:
    """One folder: what it holds, and its size in bytes."""

    content: str
    size: int
    path: Path


def disk_use(workspace: Workspace) -> list[DiskUse]:
    """Return the size of the researches, and of each kind of data that is derived from them."""
    files = indexes.index_files(workspace.cache)
    searching = counted(len(files), "search index", "search indexes")
    if unused := len({*files} - workspace.used_indexes()):
        searching += f", {unused} unused"
    researches = counted(len(workspace.list_researches()), "research", "researches")
    folders = {
        researches: workspace.home / "researches",
        searching: workspace.cache / "index",
        "The store behind sparql --all": workspace.home / union_folder.FOLDER,
        "Temporary files": workspace.home / "tmp",
    }
    return [DiskUse(content, size_of(path.rglob("*")), path) for content, path in folders.items()]


def size_of(paths: Iterable[Path]) -> int:
    """Return the bytes in some files. Hard links, as snapshots use them, count once."""
    sizes: dict[tuple[int, int], int] = {}
    for path in paths:
        with suppress(OSError):  # A running research removes files.
            if path.is_file():
                status = path.stat()
                sizes[status.st_dev, status.st_ino] = status.st_size
    return sum(sizes.values())

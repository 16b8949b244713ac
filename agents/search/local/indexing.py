"""Keeping an index in step with the files on disk."""

import hashlib
import os
import time
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from ....ontology.plurals import counted
from ...documents.files import Unreadable, read_file, walk_with_status
from ...documents.stopping import checkpoint
from ...events import Event, Listener
from .index import Index

_SECONDS_BETWEEN_COMMITS = 1.0
_LIBRARIES = (
    "chardet",
    "lxml",
    "markdown-it-py",
    "openpyxl",
    "pypdfium2",
    "python-pptx",
    "striprtf",
    "xlrd",
    "pystemmer",
    "sentencex",
    "trafilatura",
)
_CODE = (
    "documents/**/*.py",
    "search/local/index.*",
    "search/chunks.py",
    "text/language.py",
    "text/sentences.py",
    "text/terms.py",
    "text/urls.py",
    "text/words/function_words.toml",
    "text/words/irregular.toml",
    "text/dates.py",
    "../ontology/layout.py",
    "../ontology/text.py",
    "../store/tables/*.py",
)


def update(index: Index, paths: Sequence[Path], listener: Listener) -> None:
    """Read the files that are new or changed, and forget those that are gone."""
    known = index.stamps()
    present = {path: _stamp(status) for path, status in walk_with_status(paths)}
    for path in known.keys() - present.keys():
        index.remove(path)
    stale = [path for path, stamp in present.items() if known.get(path) != stamp]
    told = 0.0
    for done, path in enumerate(stale):
        checkpoint()
        if not done or time.monotonic() - told > _SECONDS_BETWEEN_COMMITS:
            index.commit()  # An interrupted run keeps what it has read.
            listener(Event("Searcher", f"Indexing file {done + 1:,} of {len(stale):,}"))
            told = time.monotonic()
        if path in known:
            index.remove(path)
        try:
            index.add(path, present[path], read_file(Path(path), _folders(Path(path), paths)))
        except Unreadable as reason:
            index.add_skipped(path, present[path], str(reason))
    index.commit()
    if stale:
        listener(Event("Searcher", f"Indexed {counted(len(stale), 'file')}"))


@cache
def reader_version() -> int:
    """Return a number that changes with any code or library that shapes an index's content."""
    digest = hashlib.sha256(" ".join(map(version, _LIBRARIES)).encode())
    digest.update(b"ocr" if find_spec("rapidocr") else b"")  # Scans are read once it is installed.
    package = Path(__file__).parents[2]
    for file in (file for pattern in _CODE for file in sorted(package.glob(pattern))):
        digest.update(file.read_bytes())
    return int.from_bytes(digest.digest()[:3]) + 1


def _folders(file: Path, roots: Sequence[Path]) -> tuple[str, ...]:
    """Return the folders that set a file apart from the others that are searched."""
    root = next(root for root in roots if file.is_relative_to(root))
    above = root.parent if len(roots) > 1 else root
    return file.relative_to(above).parts[:-1]


def _stamp(status: os.stat_result | None) -> str:
    # The change time also moves when permissions are mended, or a copy keeps the old date.
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" if status else ""

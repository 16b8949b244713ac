"""Finds the files in folders, and reads each as a Page."""

import hashlib
import os
import stat
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...ontology.text import one_line
from .encoding import decode
from .errors import Unreadable, check_size
from .formats import SUFFIXES, Format, format_of, read_page
from .metadata import Metadata
from .page import Page

__all__ = ["SUFFIXES", "Unreadable", "read_file", "walk", "walk_with_status"]

_SYSTEM_FILES = frozenset(
    (
        *("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "__pycache__"),
        *("$recycle.bin", "system volume information", "@eadir"),
    )
)


def read_file(path: Path, folders: Sequence[str] = ()) -> Page:
    """Return the file's page, or raise Unreadable. `folders` may say what it is about."""
    try:
        kind = _format(path)
        data, modified = path.read_bytes(), path.stat().st_mtime
    except PermissionError as error:
        raise Unreadable("no permission to read it") from error
    except FileNotFoundError as error:
        raise Unreadable("it is gone, or is a link to something that is") from error
    except OSError as error:
        raise Unreadable(f"it could not be read: {error.strerror or error}") from error
    names = tuple(one_line(decode(os.fsencode(name))) for name in (*folders, path.stem))
    page = read_page(data, kind, Path(os.path.abspath(path)).as_uri(), Metadata(title=names[-1]))
    return replace(page, names=names, digest=hashlib.sha256(data).hexdigest(), modified=modified)


def walk(paths: Sequence[Path]) -> Iterator[Path]:
    """Yield each file at or under the paths once, a folder's entries in order of their names.

    Hidden and system files are passed over unless they are among `paths`. Unsupported files, broken
    links and folders that cannot be listed are yielded, so that `read_file` can say what is wrong.
    """
    return (Path(path) for path, _ in walk_with_status(paths))


def walk_with_status(paths: Sequence[Path]) -> Iterator[tuple[str, os.stat_result | None]]:
    """Yield what `walk` does, as a string and with its status, if it has one."""
    seen: set[tuple[int, int] | str] = set()
    waiting = [*map(str, reversed(paths))]
    while waiting:
        path, status = waiting.pop(), None
        try:
            status = os.stat(path)
            # Some network file systems number no files.
            identity = (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)
            if identity in seen:
                continue
            seen.add(identity)
            if stat.S_ISDIR(status.st_mode):
                waiting += _entries(path)
                continue
        except OSError:
            pass  # `read_file` meets the same error, and words it.
        yield path, status


def _entries(folder: str) -> list[str]:
    """Return a folder's visible entries, last first, without links to a folder above it."""
    with os.scandir(folder) as entries:
        paths = [
            entry.path
            for entry in entries
            # Word keeps a hidden "~$" file beside each open document.
            if not entry.name.startswith((".", "~$"))
            and entry.name.lower() not in _SYSTEM_FILES
            and not (
                entry.is_symlink()
                and Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(entry))
            )
        ]
    return sorted(paths, reverse=True)


def _format(path: Path) -> Format:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise Unreadable("it is a folder that could not be listed: check its permissions")
    if not stat.S_ISREG(status.st_mode):
        raise Unreadable("it is a pipe, socket or device: save its text to a file")
    kind = format_of(path.name)
    check_size(status.st_size, kind.limit, "its size")
    return kind

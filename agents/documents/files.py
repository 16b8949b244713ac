"""Finds the files in folders, and reads each as a Page."""

import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...ontology.text import one_line
from .content import Content
from .dates import date_line
from .encoding import decode
from .errors import MAX_FILE_BYTES, MAX_TEXT_BYTES, Unreadable, check_size
from .markdown import read_markdown, read_text
from .page import Page

__all__ = ["Unreadable", "read_file", "walk"]

_KINDS = {
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mdx"), "markdown"),
    **dict.fromkeys((".txt", ".text"), "text"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    ".pdf": "pdf",
    ".docx": "docx",
}
SUFFIXES = frozenset(_KINDS)


def read_file(path: Path) -> Page:
    """Return the file's text and metadata, or raise Unreadable with the reason."""
    try:
        content = _read(path)
    except PermissionError as error:
        raise Unreadable("no permission to read it") from error
    except FileNotFoundError as error:
        raise Unreadable("it is gone, or is a link to something that is") from error
    except OSError as error:
        raise Unreadable(f"it could not be read: {error.strerror or error}") from error
    if not content.text.strip():
        raise Unreadable("it holds no text")
    return Page(
        url=content.url or Path(os.path.abspath(path)).as_uri(),
        text=content.text,
        title=one_line(content.title or "") or one_line(decode(os.fsencode(path.stem))),
        publisher=one_line(content.publisher or "") or None,
        published=content.published or date_line(content.text),
        page_starts=content.page_starts,
    )


def walk(paths: Sequence[Path]) -> Iterator[Path]:
    """Yield each file at or under the paths once, a folder's entries in order of their names.

    Hidden entries are passed over unless they are among `paths`. Unsupported files, broken links
    and folders that cannot be listed are yielded, so that `read_file` can say what is wrong.
    """
    seen: set[tuple[int, int] | Path] = set()
    waiting = list(reversed(paths))
    while waiting:
        path = waiting.pop()
        try:
            status = path.stat()
            # Some network file systems number no files.
            identity = (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
            if identity in seen:
                continue
            seen.add(identity)
            if stat.S_ISDIR(status.st_mode):
                waiting += _entries(path)
                continue
        except OSError:
            pass  # `read_file` meets the same error, and words it.
        yield path


def _entries(folder: Path) -> list[Path]:
    """Return a folder's visible entries, last first, without links to a folder above it."""
    with os.scandir(folder) as entries:
        names = [
            entry.name
            for entry in entries
            # Word keeps a hidden "~$" file beside each open document.
            if not entry.name.startswith((".", "~$"))
            and not (
                entry.is_symlink()
                and Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(entry))
            )
        ]
    return [folder / name for name in sorted(names, reverse=True)]


def _read(path: Path) -> Content:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise Unreadable("it is a folder that could not be listed: check its permissions")
    if not stat.S_ISREG(status.st_mode):
        raise Unreadable("it is a pipe, socket or device: save its text to a file")
    kind = _KINDS.get(path.suffix.lower())
    if kind is None:
        what = f"{one_line(path.suffix)} files" if path.suffix else "files without an extension"
        raise Unreadable(f"{what} are not supported: save it as .md, .txt, .html, .pdf or .docx")
    if not status.st_size:
        raise Unreadable("it is empty")
    limit = MAX_FILE_BYTES if kind in ("pdf", "docx") else MAX_TEXT_BYTES
    check_size(status.st_size, limit, "its size")
    data = path.read_bytes()
    if kind == "pdf":
        from .pdf import read_pdf

        return read_pdf(data)
    if kind == "docx":
        from .word import read_docx

        return read_docx(data)
    if kind == "html":
        from .html import declared_charset, read_html

        return read_html(_as_text(data, declared_charset(data)))
    return read_markdown(_as_text(data)) if kind == "markdown" else read_text(_as_text(data))


def _as_text(data: bytes, declared: str | None = None) -> str:
    text = decode(data, declared)
    sample = text[:4096]
    junk = sum(sample.count(character) for character in "\x00\x01\x02\x03\x04\x05\x06\ufffd")
    if text.startswith(("%PDF-", "PK\x03\x04")) or junk > max(4, len(sample) // 50):
        raise Unreadable("it holds binary data, not text: check that its extension is right")
    return text

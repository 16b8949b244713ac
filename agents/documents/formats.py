"""The formats that can be read, and the one way from bytes to a page."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from ...ontology.text import one_line
from .assembly import page_of
from .encoding import decode
from .errors import MAX_FILE_BYTES, MAX_TEXT_BYTES, Unreadable, check_size
from .metadata import Metadata
from .page import Page
from .parts import Content


class Format(NamedTuple):
    """A format, and its reader as `module.function`, which is imported when it is first needed."""

    name: str
    reader: str
    suffixes: str
    media_types: str = ""
    is_text: bool = False

    @property
    def limit(self) -> int:
        """The size of the largest file."""
        return MAX_TEXT_BYTES if self.is_text else MAX_FILE_BYTES


_OFFICE = "application/vnd.openxmlformats-officedocument"
FORMATS = (
    Format(
        "Markdown", "markdown.read_markdown", ".md .markdown .mdown .mdx", "text/markdown", True
    ),
    Format("text", "plain.read_text", ".txt .text", "text/plain", True),
    Format("HTML", "html.read_html", ".html .htm .xhtml", "text/html application/xhtml+xml", True),
    Format("PDF", "pdf.read_pdf", ".pdf", "application/pdf"),
    Format("docx", "word.read_docx", ".docx", f"{_OFFICE}.wordprocessingml.document"),
)
_BY_SUFFIX = {suffix: one for one in FORMATS for suffix in one.suffixes.split()}
_BY_MEDIA_TYPE = {name: one for one in FORMATS for name in one.media_types.split()}
SUFFIXES = frozenset(_BY_SUFFIX)


def format_of(name: str, media_type: str | None = None) -> Format:
    """Return the format of a media type or else of a file's name, or raise Unreadable."""
    suffix = PurePosixPath(name).suffix
    by_name = _BY_SUFFIX.get(suffix.lower())
    stated = _BY_MEDIA_TYPE.get((media_type or "").partition(";")[0].strip().lower())
    # Servers and mail programs call any text plain.
    found = by_name if by_name and stated and stated.name == "text" else stated or by_name
    if found is None:
        what = f"{one_line(suffix)} files" if suffix else "files without an extension"
        raise Unreadable(f"{what} are not supported: save it as .pdf, .docx, .xlsx or .txt")
    return found


def read_bytes(data: bytes, media_type: str | None, url: str) -> Page:
    """Return the page at an address, or raise Unreadable. It keeps that address as its URL."""
    name = PurePosixPath(unquote(urlsplit(url).path)).name
    page = read_page(data, format_of(name, media_type), url)
    return replace(page, url=url)


def read_page(data: bytes, kind: Format, url: str, fallback: Metadata | None = None) -> Page:
    """Return a file's page, whose URL is `url` unless it names its own."""
    with reading(kind):
        page = page_of(read_content(data, kind), url, fallback)
    if not page.text.strip():
        raise Unreadable(page.unread[0] if page.unread else "it holds no text")
    return page


def read_content(data: bytes, kind: Format) -> Content:
    """Return what a format's reader finds."""
    if not data:
        raise Unreadable("it is empty")
    check_size(len(data), kind.limit, "its size")
    module, _, function = kind.reader.partition(".")
    reader: Callable[[str | bytes], Content] = getattr(
        import_module(f".{module}", __package__), function
    )
    return reader(_as_text(data) if kind.is_text else data)


@contextmanager
def reading(kind: Format) -> Generator[None]:
    """Turn a reader's failure into Unreadable: on a damaged file, libraries raise anything."""
    try:
        yield
    except (Unreadable, ImportError):
        raise
    except Exception as error:
        raise Unreadable(
            f"it is damaged, or is no {kind.name} file: open it and save it again"
        ) from error


def _as_text(data: bytes) -> str:
    text = decode(data)
    sample = text[:4096]
    junk = sum(sample.count(character) for character in "\x00\x01\x02\x03\x04\x05\x06\ufffd")
    if text.startswith(("%PDF-", "PK\x03\x04")) or junk > max(4, len(sample) // 50):
        raise Unreadable("it holds binary data, not text: check that its extension is right")
    return text

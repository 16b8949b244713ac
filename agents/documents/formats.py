"""The formats that can be read, and the one way from bytes to a page."""

from collections.abc import Callable, Generator, Iterable, Iterator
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
from .parts import Attachment, Content, Part, Start, Text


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
_OPEN = "application/vnd.oasis.opendocument"
_DEEPEST_ATTACHMENT = 5
FORMATS = (
    Format(
        "Markdown", "markdown.read_markdown", ".md .markdown .mdown .mdx", "text/markdown", True
    ),
    Format("text", "plain.read_text", ".txt .text", "text/plain", True),
    Format("HTML", "html.read_html", ".html .htm .xhtml", "text/html application/xhtml+xml", True),
    Format("PDF", "pdf.reader.read_pdf", ".pdf", "application/pdf"),
    Format("docx", "office.word.read_docx", ".docx .docm", f"{_OFFICE}.wordprocessingml.document"),
    Format("odt", "office.open_document.read_open_document", ".odt", f"{_OPEN}.text"),
    Format("RTF", "office.rich_text.read_rtf", ".rtf", "application/rtf text/rtf"),
    Format("xlsx", "office.excel.read_xlsx", ".xlsx .xlsm", f"{_OFFICE}.spreadsheetml.sheet"),
    Format("xls", "office.excel.read_xls", ".xls", "application/vnd.ms-excel"),
    Format("ods", "office.open_document.read_open_document", ".ods", f"{_OPEN}.spreadsheet"),
    Format("CSV", "delimited.read_csv", ".csv .tsv", "text/csv text/tab-separated-values", True),
    Format("pptx", "office.slides.read_pptx", ".pptx", f"{_OFFICE}.presentationml.presentation"),
    Format("eml", "mail.read_eml", ".eml", "message/rfc822"),
    Format("mbox", "mail.read_mbox", ".mbox", "application/mbox"),
    Format("epub", "epub.read_epub", ".epub", "application/epub+zip"),
    Format(
        "picture",
        "pdf.ocr.read_image",
        ".png .jpg .jpeg .tif .tiff .webp .bmp",
        "image/png image/jpeg image/tiff image/webp image/bmp",
    ),
)
_BY_SUFFIX = {suffix: one for one in FORMATS for suffix in one.suffixes.split()}
_BY_MEDIA_TYPE = {name: one for one in FORMATS for name in one.media_types.split()}
SUFFIXES = frozenset(_BY_SUFFIX)


def format_of(name: str, media_type: str | None = None) -> Format:
    """Return the format of a media type or else of a file's name, or raise Unreadable."""
    suffix = PurePosixPath(name).suffix
    by_name = _BY_SUFFIX.get(suffix.lower())
    stated = _BY_MEDIA_TYPE.get((media_type or "").partition(";")[0].strip().lower())
    # Servers and mail programs call any text plain, and a CSV file Excel's.
    found = by_name if by_name and stated and stated.name in ("text", "xls") else stated or by_name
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
    with _reading(kind):
        content = _read_content(data, kind)
        parts = _with_attachments(content.parts, content.unread)
        page = page_of(replace(content, parts=parts), url, fallback)
    if not page.text.strip():
        raise Unreadable(page.unread[0] if page.unread else "it holds no text")
    return page


def _read_content(data: bytes, kind: Format) -> Content:
    """Return what a format's reader finds."""
    if not data:
        raise Unreadable("it is empty")
    check_size(len(data), kind.limit, "its size")
    module, _, function = kind.reader.rpartition(".")
    reader: Callable[[str | bytes], Content] = getattr(
        import_module(f".{module}", __package__), function
    )
    return reader(_as_text(data) if kind.is_text else data)


def _with_attachments(parts: Iterable[Part], unread: list[str], depth: int = 0) -> Iterator[Part]:
    """Put each attachment's parts in its place, and note those that cannot be read."""
    place = ""
    for part in parts:
        if not isinstance(part, Attachment):
            place = part.name if isinstance(part, Start) else place
            yield part
            continue
        try:
            if depth == _DEEPEST_ATTACHMENT:
                raise Unreadable("it is within too many other attachments")
            with _reading(kind := format_of(part.name, part.media_type)):
                content = _read_content(part.data, kind)
                inner = list(_with_attachments(content.parts, content.unread, depth + 1))
        except Unreadable as reason:
            unread.append(f"attachment {part.name}: {reason}")
        else:
            unread += [f"attachment {part.name}: {reason}" for reason in content.unread]
            yield from _placed(inner, ", ".join(filter(None, (place, f"attachment {part.name}"))))


def _placed(parts: Iterable[Part], name: str) -> Iterator[Part]:
    """Name an attachment's sheets, slides and pages after it."""
    yield Start(name)
    page, ocr = 0, False
    for part in parts:
        if isinstance(part, Start):
            ocr, part = part.ocr, part._replace(name=", ".join(filter(None, (name, part.name))))
        elif isinstance(part, Text):
            # A paragraph counts to the page on which it begins.
            if opening := part.page_breaks.count(0):
                yield Start(f"{name}, p. {page + opening}", ocr)
            page += len(part.page_breaks)
            yield part._replace(page_breaks=(), level=part.level and part.level + 1)
            if any(part.page_breaks):
                yield Start(f"{name}, p. {page}", ocr)
            continue
        yield part


@contextmanager
def _reading(kind: Format) -> Generator[None]:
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

"""The text and properties of a docx file, as it reads with its tracked changes accepted.

The XML is read directly: python-docx leaves out insertions, content controls, text boxes and
footnotes, and unpacks every picture.
"""

import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from .content import Content, stated_title
from .errors import MAX_UNPACKED_BYTES, Unreadable, check_size
from .typography import raised, table_row, tidy

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
_LEFT_OUT = frozenset(("del", "moveFrom", "Fallback", "pPr", "rt"))
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DAMAGE = (BadZipFile, ParseError, zlib.error, EOFError, LookupError, ValueError, RuntimeError)


def read_docx(data: bytes) -> Content:
    """Read the paragraphs and table rows in order, then the footnotes and endnotes."""
    if data.startswith(_OLD_OR_ENCRYPTED):
        raise Unreadable("it is encrypted, or an old .doc: save it as .docx without a password")
    try:
        with ZipFile(BytesIO(data)) as archive:
            return _read(archive)
    except _DAMAGE as error:
        raise Unreadable("it is damaged or not a docx file: open it and save it again") from error


def _read(archive: ZipFile) -> Content:
    # Parts are never unpacked past their declared sizes, so these can be trusted.
    size = sum(part.file_size for part in archive.infolist() if part.filename.endswith("xml"))
    check_size(size, MAX_UNPACKED_BYTES, "its unpacked size")
    names = [name for name in archive.namelist() if name.endswith(".xml")]
    # Word on the web calls the main part document2.xml.
    body = _part(archive, min(name for name in names if name.startswith("word/document")))
    notes = [_part(archive, f"word/{kind}notes.xml") for kind in ("foot", "end")]
    text = "".join(piece for part in (body, *notes) for piece in _pieces(part))
    # The built-in dates and company are those of the template as often as of the document.
    core = {_name(field): field.text or "" for field in _part(archive, "docProps/core.xml")}
    fields = {"title": stated_title(core.get("title", "")), "url": core.get("identifier", "")}
    for field in _part(archive, "docProps/custom.xml"):
        fields[field.get("name", "").lower()] = "".join(field.itertext())
    lines = filter(None, map(tidy, text.split("\n")))
    return Content.from_fields("\n\n".join(lines), fields, _heading(body))


def _part(archive: ZipFile, name: str) -> Element:
    if name not in archive.namelist():
        return Element("absent")
    with archive.open(name) as part:
        return fromstring(part.read(archive.getinfo(name).file_size))


def _name(element: Element) -> str:
    """Return the tag without its namespace, which differs in the strict form of the format."""
    return element.tag.rpartition("}")[2]


def _setting(element: Element, path: str) -> str | None:
    """Return the value of a formatting property, which is "on" if it is only present."""
    found = element.find(path)
    return None if found is None else next(iter(found.attrib.values()), "on")


def _heading(body: Element) -> str | None:
    for paragraph in body.findall("{*}body/{*}p")[:3]:
        if (_setting(paragraph, "{*}pPr/{*}pStyle") or "").startswith(("Title", "Heading")):
            return tidy("".join(_pieces(paragraph)))
    return None


def _pieces(element: Element) -> Iterator[str]:
    """Yield an element's text, with a line break after each paragraph and row."""
    for child in element:
        name = _name(child)
        if name == "t":
            yield (child.text or "").replace("\n", " ")
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name == "r":
            yield _run(child)
        elif name == "tr" and len(cells := child.findall("{*}tc")) > 1:
            yield table_row("".join(_pieces(cell)) for cell in cells) + "\n"
        elif name not in _LEFT_OUT:
            yield "\n" if name == "p" else ""
            yield from _pieces(child)
            yield "\n" if name == "p" else ""


def _run(run: Element) -> str:
    if _setting(run, "{*}rPr/{*}vanish") in ("on", "1", "true"):
        return ""
    text = "".join(_pieces(run))
    return raised(text) if _setting(run, "{*}rPr/{*}vertAlign") == "superscript" else text

"""The zipped XML of office files and e-books, opened within the limit on unpacked size."""

from io import BytesIO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from ..errors import MAX_UNPACKED_BYTES, Unreadable, check_size
from ..metadata import Metadata, stated_title

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".mp3", ".mp4", ".m4a", ".mov")


def open_archive(data: bytes) -> ZipFile:
    """Open a zipped format."""
    if data.startswith(_OLD_OR_ENCRYPTED):
        raise Unreadable(
            "it is encrypted, or in an older format than its name says: "
            "save it again without a password"
        )
    archive = ZipFile(BytesIO(data))
    # Parts are never unpacked past their declared sizes, so these can be trusted. A picture is
    # packed already, and counts only by how much it grows.
    sizes = (
        part.file_size - part.compress_size * part.filename.lower().endswith(_MEDIA)
        for part in archive.infolist()
    )
    check_size(sum(sizes), MAX_UNPACKED_BYTES, "its unpacked size")
    return archive


def xml_part(archive: ZipFile, name: str) -> Element:
    """Return a part's XML, or an empty element if there is no such part."""
    return fromstring(archive.read(name)) if name in archive.NameToInfo else Element("absent")


def tag_of(element: Element) -> str:
    """Return the tag without its namespace, which differs between versions of a format."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    """Return an attribute, whatever its namespace."""
    pairs = () if element is None else element.attrib.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), None)


def office_metadata(archive: ZipFile) -> Metadata:
    """Return the properties of a docx, xlsx or pptx file."""
    # The built-in dates and company are those of the template as often as of the document.
    core = {tag_of(field): field.text or "" for field in xml_part(archive, "docProps/core.xml")}
    fields = {
        "title": stated_title(core.get("title")),
        "url": core.get("identifier", ""),
        "doi": core.get("identifier", ""),
        "author": core.get("creator", ""),
    }
    for field in xml_part(archive, "docProps/custom.xml"):
        fields[field.get("name", "").lower()] = "".join(field.itertext())
    return Metadata.from_fields(fields)

"""An e-book, chapter by chapter."""

import posixpath
from urllib.parse import unquote

from ..text.dates import read_date
from .encoding import decode
from .errors import Unreadable
from .html_parts import fragment_parts
from .metadata import DOI, Metadata
from .office.archives import open_archive, xml_part
from .parts import Content, Part, Start, Text
from .typography import tidy


def read_epub(data: bytes) -> Content:
    """Read the chapters in the book's order, without its table of contents."""
    with open_archive(data) as archive:
        root = xml_part(archive, "META-INF/container.xml").findall(".//{*}rootfile")[0]
        folder = posixpath.dirname(root.attrib["full-path"])
        package = xml_part(archive, root.attrib["full-path"])
        files = {
            item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.attrib["href"])))
            for item in package.iterfind("{*}manifest/{*}item")
            if "nav" not in item.get("properties", "") and "html" in item.get("media-type", "")
        }
        locked = xml_part(archive, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        if any(unquote(one.get("URI", "")) in files.values() for one in locked):
            raise Unreadable("it is encrypted with DRM: use a copy without it")
        parts: list[Part] = []
        for entry in package.iterfind("{*}spine/{*}itemref"):
            if name := files.get(entry.get("idref")):
                chapter = fragment_parts(decode(archive.read(name)))
                headings = (one for one in chapter if isinstance(one, Text) and one.level)
                parts += [Start(next(headings, Text("")).text[:60]), *chapter]

    def stated(name: str) -> list[str]:
        return [
            tidy(one.text) for one in package.iterfind(f"{{*}}metadata//{{*}}{name}") if one.text
        ]

    doi = DOI.search(" ".join(stated("identifier")))
    about = Metadata(
        title=next(iter(stated("title")), None),
        authors=tuple(stated("creator")),
        publisher=next(iter(stated("publisher")), None),
        published=read_date(next(iter(stated("date")), None)),
        doi=doi[0] if doi else None,
    )
    return Content(parts, about)

"""A docx file as Word shows it, with its tracked changes accepted and struck text left out.

The XML is read directly: python-docx leaves out insertions, content controls, text boxes and
footnotes, and unpacks every picture.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from ....ontology.layout import BlockKind
from ..parts import Content, Merged, Part, Rows, Text, words_of
from ..typography import raised, tidy
from .archives import attribute, office_metadata, open_archive, tag_of, xml_part
from .word_styles import Numbering, Styles, setting

_LEFT_OUT = frozenset(("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"))
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# The boxes of the Wingdings fonts.
_SYMBOLS: dict[str, str] = {
    **dict.fromkeys(("F0A8", "F06F", "F071", "F0A3"), "☐"),
    **dict.fromkeys(("F0FE", "F0FD", "F078"), "☒"),
}
_ON = ("on", "1", "true")
_KINDS: dict[str, BlockKind] = {"caption": "caption", "bibliography": "reference"}
_PAGE_NUMBER = re.compile(r"(?i:^[-– \d/]*$|[-–·|, ]*\bpage(?: \d+)?(?: ?(?:/|of) ?\d*)?$)")
_WIDEST_SPAN = 63


def read_docx(data: bytes) -> Content:
    """Read the body in order, then the notes, comments, headers and footers."""
    with open_archive(data) as archive:
        return Content(list(_Document(archive).parts()), office_metadata(archive))


class _Document:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = sorted(name for name in archive.namelist() if name.endswith(".xml"))
        # Word on the web calls the main part document2.xml.
        self._main = min(name for name in self._names if name.startswith("word/document"))
        self._styles = Styles(xml_part(archive, "word/styles.xml"))
        self._numbering = Numbering(xml_part(archive, "word/numbering.xml"))
        related = xml_part(archive, f"word/_rels/{self._main.removeprefix('word/')}.rels")
        self._targets = {one.get("Id"): one.get("Target", "") for one in related}

    def parts(self) -> Iterator[Part]:
        yield from self._blocks(xml_part(self._archive, self._main))
        for name in ("word/footnotes.xml", "word/endnotes.xml"):
            yield from self._as_notes(name)
        for comment in xml_part(self._archive, "word/comments.xml"):
            author = tidy(attribute(comment, "author") or "")
            if words := words_of(self._blocks(comment)):
                yield Text(f"Comment{author and ' by '}{author}: {words}", "comment")
        margins = (name for name in self._names if re.match(r"word/(head|foot)er\d*\.", name))
        seen: list[Part] = []
        for part in (part for name in margins for part in self._as_notes(name)):
            if isinstance(part, Text):
                part = part._replace(text=_PAGE_NUMBER.sub("", part.text))
            if part not in seen:
                seen.append(part)
                yield part

    def _as_notes(self, name: str) -> Iterator[Part]:
        for part in self._blocks(xml_part(self._archive, name)):
            yield part._replace(kind="note", level=0) if isinstance(part, Text) else part

    def _blocks(self, element: Element) -> Iterator[Part]:
        for child in element:
            if tag_of(child) == "p":
                yield from self._paragraph(child)
            elif tag_of(child) == "tbl":
                yield from self._table(child)
            elif tag_of(child) not in _LEFT_OUT:
                yield from self._blocks(child)

    def _paragraph(self, paragraph: Element) -> Iterator[Part]:
        boxes: list[Part] = []
        text = "".join(self._runs(paragraph, boxes))
        lines = [line for line in map(tidy, text.split("\n")) if line]
        style = self._styles.name(paragraph)
        outline = self._styles.inherited(paragraph, "pPr/outlineLvl") or "9"
        heading = re.fullmatch(r"title|heading(\d)", style)
        kind, level = _KINDS.get(style, "paragraph"), 0
        if re.fullmatch(r"toc\d", style):
            kind = "contents"
        elif heading or outline in "012345678":
            kind, level = "heading", 1 + (int(heading[1] or 0) if heading else int(outline) + 1)
        list_id = self._styles.inherited(paragraph, "pPr/numPr/numId")
        is_deleted = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None
        if list_id and list_id != "0" and not is_deleted:
            depth = int(self._styles.inherited(paragraph, "pPr/numPr/ilvl") or 0)
            label = self._numbering.next_label(list_id, depth)
            lines[:1] = [tidy(f"{label} {line}") for line in lines[:1]]
            kind = "item" if kind == "paragraph" else kind
        links = tuple(
            (tidy("".join(self._runs(link, []))), self._targets.get(attribute(link, "id"), ""))
            for link in paragraph.findall("{*}hyperlink")
        )
        for line in [" ".join(lines)] if kind == "heading" else lines:
            yield Text(line, kind, level, links=links)
        yield from boxes

    def _runs(self, element: Element, boxes: list[Part]) -> Iterator[str]:
        """Yield the text within a paragraph, and add its text boxes to `boxes`."""
        for child in element:
            name = tag_of(child)
            if name == "t":
                yield (child.text or "").replace("\n", " ")
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name == "sym":
                yield _SYMBOLS.get((attribute(child, "char") or "").upper(), "")
            elif name == "checkBox":
                state = setting(child, "checked") or setting(child, "default")
                yield "☒ " if state in _ON else "☐ "
            elif name == "txbxContent":
                boxes += self._blocks(child)
            elif name == "r" and self._is_shown(child):
                text = "".join(self._runs(child, boxes))
                yield raised(text) if setting(child, "rPr/vertAlign") == "superscript" else text
            elif name != "r" and name not in _LEFT_OUT and not _is_prompt(child):
                yield from self._runs(child, boxes)

    def _is_shown(self, run: Element) -> bool:
        marks = ("rPr/vanish", "rPr/strike", "rPr/dstrike")
        return run.find("{*}rPr") is None or not any(
            self._styles.inherited(run, mark, "rPr/rStyle") in _ON for mark in marks
        )

    def _table(self, table: Element) -> Iterator[Part]:
        rows = [row for row in _children(table, "tr") if row.find("{*}trPr/{*}del") is None]
        cells = [list(_children(row, "tc")) for row in rows]
        if all(len(row) < 2 for row in cells) or table.find(".//{*}tbl") is not None:
            # It frames text, or lays out the page.
            yield from (part for row in cells for cell in row for part in self._blocks(cell))
            return
        grid: list[list[str]] = []
        for row, own in zip(rows, cells, strict=True):
            line = [""] * min(int(setting(row, "trPr/gridBefore") or 0), _WIDEST_SPAN)
            for cell in own:
                text = words_of(self._blocks(cell))
                if setting(cell, "tcPr/vMerge") in ("on", "continue") and grid:
                    text = "".join(grid[-1][len(line) : len(line) + 1])
                span = min(int(setting(cell, "tcPr/gridSpan") or 1), _WIDEST_SPAN)
                line += [text, *[Merged(text)] * (span - 1)]
            grid.append(line)
        yield Rows(grid, sum(setting(row, "trPr/tblHeader") in _ON for row in rows))


def _is_prompt(element: Element) -> bool:
    """Say whether it is a form's field that still shows "Click here to enter text"."""
    return tag_of(element) == "sdt" and setting(element, "sdtPr/showingPlcHdr") in _ON


def _children(element: Element, name: str) -> Iterator[Element]:
    """Yield the rows of a table or the cells of a row, also those inside content controls."""
    for child in element:
        if tag_of(child) == name:
            yield child
        elif tag_of(child) in ("sdt", "sdtContent", "customXml"):
            yield from _children(child, name)

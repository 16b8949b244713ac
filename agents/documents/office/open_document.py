"""OpenDocument text and spreadsheets, which store each value as it is shown."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ...text.dates import read_date
from ..errors import ENCRYPTED, Unreadable
from ..metadata import Metadata, stated_title
from ..parts import Content, Part, Rows, Text, words_of
from ..tables import check_cells, spread
from ..typography import raised, tidy
from .archives import attribute, open_archive, tag_of, xml_part
from .excel import Area, sheet_parts
from .word_styles import numeral

_LEFT_OUT = ("tracked-changes", "table-of-content", "note-citation", "creator", "date", "ruby-text")
_FORMS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_LAST_ROW = 1_048_576


def read_open_document(data: bytes) -> Content:
    """Read an odt or ods file."""
    with open_archive(data) as archive:
        if xml_part(archive, "META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
            raise Unreadable(ENCRYPTED)
        content, styles = xml_part(archive, "content.xml"), xml_part(archive, "styles.xml")
        meta = {tag_of(one): one.text or "" for one in xml_part(archive, "meta.xml").iter()}
    document = _Document(styles, content)
    sheets = content.findall("{*}body/{*}spreadsheet/{*}table")
    parts = [part for sheet in sheets for part in document.sheet(sheet)]
    for body in content.findall("{*}body/{*}text"):
        parts += document.blocks(body)
    fields = {"title": stated_title(meta.get("title")), "author": meta.get("initial-creator", "")}
    about, saved = Metadata.from_fields(fields), read_date(meta.get("date"))
    return Content([*parts, *document.asides], about, saved=saved)


def _count(element: Element | None, name: str) -> int:
    return int(attribute(element, name) or 1)


class _Document:
    def __init__(self, *parts: Element) -> None:
        self.asides: list[Part] = []
        self._text_styles = {
            attribute(style, "name"): style.find("{*}text-properties")
            for part in parts
            for style in part.iterfind(".//{*}style")
        }
        self._lists = {
            attribute(style, "name"): style.find("{*}list-level-style-number")
            for part in parts
            for style in part.iterfind(".//{*}list-style")
        }
        self._counted = 0

    def blocks(self, element: Element) -> Iterator[Part]:
        for child in element:
            name = tag_of(child)
            if name == "h":
                yield Text(tidy(self._words(child)), "heading", _count(child, "outline-level"))
            elif name == "p":
                yield from (Text(tidy(line)) for line in self._words(child).split("\n"))
            elif name == "list":
                yield from self._list(child)
            elif name == "table":
                rows = (
                    [self._cell(cell) for cell in row if tag_of(cell) == "table-cell"]
                    for row in child.iterfind(".//{*}table-row")
                )
                yield Rows(spread(rows), len(child.findall("{*}table-header-rows/*")))
            elif name not in _LEFT_OUT and name != "annotation":
                yield from self.blocks(child)

    def _list(self, items: Element) -> Iterator[Part]:
        style = self._lists.get(attribute(items, "style-name"))
        continues = attribute(items, "continue-numbering") or attribute(items, "continue-list")
        count = self._counted if continues else _count(style, "start-value") - 1
        for item in items:
            label = ""
            if form := attribute(style, "num-format"):
                count = int(attribute(item, "start-value") or count + 1)
                suffix = attribute(style, "num-suffix") or ""
                label = f"{numeral(count, _FORMS.get(form, ''))}{suffix} "
            for part in self.blocks(item):
                if isinstance(part, Text) and part.text and part.kind != "heading":
                    part, label = Text(label + part.text, "item"), ""
                yield part
        self._counted = count if style is not None else self._counted

    def _is_struck(self, element: Element) -> bool:
        style = self._text_styles.get(attribute(element, "style-name"))
        return (attribute(style, "text-line-through-style") or "none") != "none"

    def _words(self, element: Element) -> str:
        if self._is_struck(element):
            return ""
        pieces = [(element.text or "").replace("\n", " ")]
        for child in element:
            name = tag_of(child)
            if name in ("note", "annotation", "frame"):
                kind = "comment" if name == "annotation" else "note"
                self.asides.append(Text(words_of(self.blocks(child)), kind))
            else:
                spaces = {"s": " ", "tab": " ", "line-break": "\n"}
                pieces.append(spaces.get(name) or self._words(child))
            pieces.append((child.tail or "").replace("\n", " "))
        position = attribute(
            self._text_styles.get(attribute(element, "style-name")), "text-position"
        )
        return raised("".join(pieces)) if (position or "").startswith("super") else "".join(pieces)

    def _cell(self, cell: Element) -> tuple[str, int, int]:
        text = "" if self._is_struck(cell) else words_of(self.blocks(cell))
        if text and attribute(cell, "value-type") == "date":  # 01/02/24 has two readings.
            date = attribute(cell, "date-value") or text
            text = date.replace("T", " ").removesuffix(" 00:00:00")
        return text, _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")

    def sheet(self, table: Element) -> Iterator[Part]:
        rows: list[list[str]] = []
        merges: list[Area] = []
        skipped = size = 0
        for row in table.iterfind(".//{*}table-row"):
            cells: list[str] = []
            column, number = 0, len(rows) + skipped + 1
            for cell in row:
                text, down, across = self._cell(cell)
                times = _count(cell, "number-columns-repeated")
                if text:
                    check_cells(column + times)
                    cells += [""] * (column - len(cells)) + [text] * times
                if down > 1 or across > 1:
                    merges.append((column + 1, number, column + across, number + down - 1))
                column += times
            times = _count(row, "number-rows-repeated")
            if cells:
                check_cells(size := size + times * len(cells))
                rows += [[]] * min(skipped, _LAST_ROW - len(rows))
                rows += [[*cells] for _ in range(times)]
            skipped = 0 if cells else skipped + times
        return sheet_parts(attribute(table, "name") or "", rows, merges)

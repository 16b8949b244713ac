"""An HTML tree as paragraphs, headings and tables."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from ...ontology.layout import BlockKind
from ...ontology.text import normalise
from .errors import Unreadable
from .parts import Part, Rows, Text
from .plain import text_parts
from .stopping import checkpoint
from .tables import spread
from .typography import raised, tidy

if TYPE_CHECKING:
    from lxml.etree import _Element  # pyright: ignore[reportPrivateUsage]

# HTML's tags, then those of trafilatura's output.
_BLOCK = re.compile(
    r"address|article|aside|blockquote|br|caption|center|d[dlt]|details|div|fig\w+|footer|form"
    r"|h[1-6r]|header|li|main|[ou]l|p|pre|section|summary|table|t[dhr]"
    r"|cell|head|item|lb|list|quote|row"
)
_KINDS: dict[str, BlockKind] = {"li": "item", "item": "item", "figcaption": "caption"}
_STYLING = ("abbr", "b", "big", "em", "font", "i", "mark", "small", "strong", "sub", "sup", "u")
_NEVER_TEXT = (
    "//script | //style | //template | //svg | //rt | //sup[.//a] | //body//nav"
    " | //del | //s | //strike | //*[contains(@style, 'line-through')]"
    " | //body//*[contains(translate(@style, ' ', ''), 'display:none')][not(.//p)]"
)
_PAGE_LAYOUT = "//table[@role='presentation' or .//table or .//td[count(.//p | .//br) > 5]]"
_LINKED = 0.7
_ROWS = "./tr | ./thead/tr | ./tbody/tr | ./tfoot/tr"
# A table waits aside while the article is picked out. A paragraph with its number stands in for it.
_STAND_IN = re.compile(r"⟦table (\d+)⟧")


def parse(source: str) -> HtmlElement:
    """Return the tree of a page."""
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        tree = document_fromstring(normalise(source).encode(), parser)
    except etree.ParserError:
        return document_fromstring("<html></html>")
    if any(entry.type_name == "ERR_RESOURCE_LIMIT" for entry in parser.error_log):
        raise Unreadable("its HTML is nested too deeply to read it all: save it as text or PDF")
    return tree


def fragment_parts(source: str) -> list[Part]:
    """Return all the parts of some HTML, such as a mail's or a chapter's."""
    tree = parse(source)
    tables = simplify(tree)
    drop(tree, "//head")
    return parts_of(tree, tables)


def drop(tree: HtmlElement, xpath: str) -> None:
    """Remove elements, and keep the text that follows them."""
    for element in tree.xpath(xpath):
        if element.getparent() is not None:
            element.drop_tree()


def simplify(tree: HtmlElement) -> list[list[Part]]:
    """Rewrite what would be glued together or broken apart, and take out the tables."""
    for mark in tree.iter("sup"):
        is_note = len(mark.text or "") == 1 and mark.xpath("ancestor::td")
        mark.text = "*" if is_note and (mark.text or "").isalpha() else raised(mark.text or "")
    drop(tree, _NEVER_TEXT)
    for box in tree.xpath("//input[@type='checkbox' or @type='radio']"):
        box.tail = ("☐ " if box.get("checked") is None else "☒ ") + (box.tail or "")
    for table in tree.xpath(_PAGE_LAYOUT):
        for part in table.xpath(". | ./tbody | ./tr | ./tr/* | ./tbody/tr | ./tbody/tr/*"):
            part.tag = "div"
    etree.strip_tags(tree, *_STYLING)
    for block in tree.xpath("//div[br and text()[normalize-space()]]"):
        if all(child.tag in ("br", "a", "span", "img") for child in block):
            block.tag = "p"
    tables: list[list[Part]] = []
    for block in tree.xpath("//table | //pre[not(*)]"):
        checkpoint()
        linked = sum(len(link.text_content().strip()) for link in block.iterfind(".//a[@href]"))
        if linked > _LINKED * len(tidy(block.text_content())):
            continue  # It is a menu, which picking out the article will drop.
        tables.append(_table(block) if block.tag == "table" else [*text_parts(block.text or "")])
        words = tidy(block.text_content())[:500]
        block.clear(keep_tail=True)
        block.tag, block.text = "p", f"⟦table {len(tables) - 1}⟧ {words}"
    return tables


def parts_of(root: "_Element", tables: list[list[Part]]) -> list[Part]:
    """Return the parts below an element, with the tables back in their places."""
    parts: list[Part] = []
    for text in _texts(root):
        found = _STAND_IN.search(text.text)
        if found and int(found[1]) < len(tables):
            parts += [Text(text.text[: found.start()].strip()), *tables[int(found[1])]]
        else:
            parts.append(text)
    return parts


def _table(table: HtmlElement) -> list[Part]:
    rows = [row.xpath("./td | ./th") for row in table.xpath(_ROWS)]
    cells = spread(
        [(_words(cell), _span(cell, "rowspan"), _span(cell, "colspan")) for cell in row]
        for row in rows
    )
    is_header = [all(cell.tag == "th" or not _words(cell) for cell in row) for row in rows[:6]]
    headers = len(table.xpath("./thead/tr")) or [*is_header, False].index(False)
    captions = [Text(_words(caption), "caption") for caption in table.xpath("./caption")]
    return [*captions, Rows(cells, headers)]


def _span(cell: HtmlElement, name: str) -> int:
    written = cell.get(name, "").strip()
    return int(written) if written.isdecimal() and len(written) < 6 else 1


def _words(element: HtmlElement) -> str:
    return " ".join(text.text for text in _texts(element))


def _texts(root: "_Element") -> Iterator[Text]:
    """Yield the text between each start or end of a block and the next."""
    pieces: list[str] = []
    links: list[tuple[str, str]] = []
    within = [Text("")]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag = str(element.tag)
        if _BLOCK.fullmatch(tag):
            if text := tidy("".join(pieces)):
                yield within[-1]._replace(text=text, links=tuple(links))
            pieces, links = [], []
            name = element.get("rend", "h2") if tag == "head" else tag
            if event == "end":
                within.pop()
            elif re.fullmatch("h[1-6]", name):
                within.append(Text("", "heading", int(name[1])))
            else:
                within.append(Text("", _KINDS[tag]) if tag in _KINDS else within[-1])
        elif event == "start" and (address := element.get("href") or element.get("target")):
            links.append((tidy("".join(element.itertext())), address))
        if event == "start" or element is not root:
            pieces.append((element.text if event == "start" else element.tail) or "")
    if text := tidy("".join(pieces)):
        yield Text(text)

"""The main text and metadata of a saved web page, without its menus and sidebars."""

import re
import warnings
from collections.abc import Iterator
from copy import deepcopy
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from ...ontology.text import normalise
from ..text.urls import canonical_url
from .content import Content
from .dates import read_date
from .errors import Unreadable
from .markdown import read_text
from .typography import raised, table_row, tidy

with warnings.catch_warnings():
    # It imports a part of urllib3 that warns about proxies, which reading a file never uses.
    warnings.simplefilter("ignore")
    import trafilatura

if TYPE_CHECKING:
    from lxml.etree import _Element  # pyright: ignore[reportPrivateUsage]

_CHARSET = re.compile(rb"""<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*["']?([\w-]+)""", re.I)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
# HTML's tags, then those of trafilatura's output.
_BLOCK = re.compile(
    r"address|article|aside|blockquote|br|caption|center|d[dlt]|details|div|fig\w+|footer|form"
    r"|h[1-6r]|header|li|main|[ou]l|p|pre|section|summary|table|t[dhr]"
    r"|cell|head|item|lb|list|quote|row"
)
_STYLING = ("abbr", "b", "big", "em", "font", "i", "mark", "small", "strong", "sub", "sup", "u")
_NEVER_TEXT = "//script | //style | //template | //svg | //rt | //del | //sup[.//a] | //body//nav"
_AROUND_TEXT = "//head | //aside | //footer | //button | //select | //noscript"
_PAGE_LAYOUT = "//table[@role='presentation' or .//table or .//td[count(.//p | .//br) > 5]]"
# Below this, trafilatura takes its result for a failure and falls back on loose scraps of text.
_SHORT = 300


def declared_charset(data: bytes) -> str | None:
    """Return the encoding that the page names for itself."""
    found = _CHARSET.search(data, 0, 32_768)
    return found[1].decode() if found else None


def read_html(source: str) -> Content:
    """Read a page's article, or all of a page that is short or has no menus."""
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        tree = document_fromstring(normalise(source).encode(), parser)
    except etree.ParserError as error:
        raise Unreadable("it holds no text") from error
    if any(entry.type_name == "ERR_RESOURCE_LIMIT" for entry in parser.error_log):
        raise Unreadable("its HTML is nested too deeply to read it all: save it as text or PDF")
    # The extensive search would take "© 2019" for the date of publication.
    about = trafilatura.extract_metadata(
        deepcopy(tree), date_config={"extensive_search": False, "original_date": True}
    )
    named = {
        (meta.get("name") or "").lower(): meta.get("content", "") for meta in tree.iter("meta")
    }
    stated = Content.from_fields("", named)
    saved = _SAVED_FROM.search(source, 0, 2_000)
    url = stated.url or _own_address(about.url) or _own_address(saved[1] if saved else None)
    text = _main_text(tree)
    if not text:
        raise Unreadable("it holds no text: if scripts draw the page, print it to PDF instead")
    return Content(
        text,
        title=about.title,
        url=url,
        publisher=stated.publisher or about.sitename,
        published=stated.published or read_date(about.date),
    )


def _own_address(url: str | None) -> str | None:
    """Return the URL unless it is a home page, which careless sites name on all their pages."""
    url = canonical_url(url or "")
    return url if url and urlsplit(url)[2:] != ("/", "", "") else None


def _main_text(tree: HtmlElement) -> str:
    is_from_site = tree.xpath("boolean(//nav | //aside) or count(//a[@href]) > 10")
    _simplify(tree)
    # Picking out an article can lose a closing list, so a page with no menus is read whole.
    article = (
        trafilatura.bare_extraction(deepcopy(tree), include_comments=False)
        if is_from_site
        else None
    )
    text = "" if article is None or isinstance(article, dict) else _text(article.body)
    _drop(tree, _AROUND_TEXT)
    if len(text) < _SHORT or len(tree.text_content().strip()) < _SHORT:
        return _text(tree)
    return text


def _simplify(tree: HtmlElement) -> None:
    """Rewrite what trafilatura would glue together, break apart or mistake for the article."""
    for mark in tree.iter("sup"):
        mark.text = raised(mark.text or "")
    _drop(tree, _NEVER_TEXT)
    for table in tree.xpath(_PAGE_LAYOUT):
        for part in table.xpath(". | ./tbody | ./tr | ./tr/* | ./tbody/tr | ./tbody/tr/*"):
            part.tag = "div"
    etree.strip_tags(tree, *_STYLING)
    for block in tree.xpath("//div[br and text()[normalize-space()]]"):
        if all(child.tag in ("br", "a", "span", "img") for child in block):
            block.tag = "p"
    for block in tree.xpath("//pre[not(*)]"):
        lines, block.text, block.tag = read_text(block.text or "").text.split("\n"), None, "div"
        for line in filter(None, lines):
            etree.SubElement(block, "p").text = line
    for paragraph in tree.xpath("//p[count(*) = 1 and a]"):
        # "Read more: <link>" points to another page, and is no claim of this one.
        label = (paragraph.text or "").strip()
        if label.endswith(":") and len(label) < 20 and not (paragraph[0].tail or "").strip():
            paragraph.drop_tree()


def _drop(tree: HtmlElement, xpath: str) -> None:
    for element in tree.xpath(xpath):
        element.drop_tree()


def _text(root: "_Element") -> str:
    return "\n\n".join(filter(None, map(tidy, "".join(_pieces(root)).split("\n"))))


def _pieces(element: "_Element") -> Iterator[str]:
    """Yield an element's text, with a line break only where a block begins or ends."""
    if element.tag in ("tr", "row"):
        yield "\n" + table_row("".join(_pieces(cell)) for cell in element) + "\n"
        return
    edge = "\n" if _BLOCK.fullmatch(str(element.tag)) else ""
    yield edge + (element.text or "").replace("\n", " ")
    for child in element:
        yield from _pieces(child)
        yield (child.tail or "").replace("\n", " ")
    yield edge

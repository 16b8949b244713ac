"""The main text and metadata of a web page, without its menus and sidebars."""

import re
import warnings
from copy import deepcopy
from urllib.parse import urlsplit

from lxml.html import HtmlElement

from ...ontology.values import PartialDate
from ..text.dates import read_date
from ..text.urls import canonical_url
from .errors import Unreadable
from .html_parts import drop, parse, parts_of, simplify
from .metadata import Metadata, split_authors, stated_title
from .parts import Content, Part, Rows, Text

with warnings.catch_warnings():
    # It imports a part of urllib3 that warns about proxies, which reading a file never uses.
    warnings.simplefilter("ignore")
    import trafilatura

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_MODIFIED = re.compile(r'"dateModified"\s*:\s*"([^"]+)"')
_AROUND_TEXT = "//head | //aside | //footer | //button | //select | //noscript"
_MENUS = "boolean(//nav | //aside) or count(//a[@href][not(starts-with(@href, '#'))]) > 10"
# Each field of ours, and the meta tags that give it, the most exact first.
_META = {
    "title": ("citation_title", "dc.title"),
    "publisher": ("citation_journal_title", "citation_publisher", "dc.publisher", "publisher"),
    "date": ("citation_publication_date", "citation_date", "published", "published_at", "date"),
    "modified": ("article:modified_time", "og:updated_time", "dcterms.modified", "datemodified"),
    "doi": ("citation_doi", "prism.doi", "dc.identifier", "doi"),
    "url": ("url",),
    "source": ("source",),
}
# Below this, trafilatura takes its result for a failure and falls back on loose scraps of text.
_SHORT = 300
# Trafilatura takes longer over a document of this size than it is worth: it is no article.
_LONG = 1_000_000


def read_html(source: str) -> Content:
    """Read a page's article, or all of a page that is short or has no menus."""
    tree = parse(source)
    about = _metadata(tree, source)
    parts = _main_parts(tree)
    if not _size(parts):
        raise Unreadable("it holds no text: if scripts draw the page, print it to PDF instead")
    return Content(parts, about)


def _metadata(tree: HtmlElement, source: str) -> Metadata:
    named: dict[str, list[str]] = {}
    for meta in tree.iter("meta"):
        name = meta.get("name") or meta.get("property") or meta.get("itemprop") or ""
        named.setdefault(name.lower(), []).append(meta.get("content", ""))
    fields = {
        field: next((named[tag][0] for tag in tags if tag in named), "")
        for field, tags in _META.items()
    }
    fields["authors"] = "; ".join(named.get("citation_author") or named.get("dc.creator") or ())
    revised = _revised(tree) or read_date(fields.pop("modified"))
    # The extensive search would take "© 2019" for the date of publication.
    found = trafilatura.extract_metadata(
        deepcopy(tree), date_config={"extensive_search": False, "original_date": True}
    )
    saved = _SAVED_FROM.search(source, 0, 2_000)
    guessed = Metadata(
        title=stated_title(found.title) or None,
        url=_own_address(found.url) or _own_address(saved[1] if saved else None),
        publisher=found.sitename,
        published=read_date(found.date) if _is_stated(found.date or "", source) else None,
        authors=split_authors(found.author or ""),
    )
    about = Metadata.from_fields(fields).completed_by(guessed)
    latest = max(filter(None, (revised, about.published)), default=None)
    return Metadata(published=latest).completed_by(about)


def _is_stated(date: str, source: str) -> bool:
    """Say whether the library found a whole date: it makes 1 January of a year alone."""
    return not date.endswith("-01-01") or date in source


def _revised(tree: HtmlElement) -> PartialDate | None:
    found = _MODIFIED.search(" ".join(tree.xpath("//script[@type='application/ld+json']/text()")))
    marked = tree.xpath("string(//time[@itemprop='dateModified']/@datetime)")
    return read_date(found[1] if found else marked)


def _own_address(url: str | None) -> str | None:
    """Return the URL unless it is a home page, which careless sites name on all their pages."""
    url = canonical_url(url or "")
    return url if url and urlsplit(url)[2:] != ("/", "", "") else None


def _main_parts(tree: HtmlElement) -> list[Part]:
    is_from_site = tree.xpath(_MENUS)
    tables = simplify(tree)
    for paragraph in tree.xpath("//p[count(*) = 1 and a]"):
        # "Read more: <link>" points to another page, and is no claim of this one.
        label = (paragraph.text or "").strip()
        if label.endswith(":") and len(label) < 20 and not (paragraph[0].tail or "").strip():
            paragraph.drop_tree()
    # Picking out an article can lose a closing list, so a page with no menus is read whole.
    article = None
    if is_from_site and len(tree.text_content()) < _LONG:
        article = trafilatura.bare_extraction(
            deepcopy(tree), include_comments=False, include_links=True
        )
    parts = [] if article is None or isinstance(article, dict) else parts_of(article.body, tables)
    drop(tree, _AROUND_TEXT)
    if _size(parts) < _SHORT or len(tree.text_content().strip()) < _SHORT:
        return parts_of(tree, tables)
    return parts


def _size(parts: list[Part]) -> int:
    cells = (cell for part in parts if isinstance(part, Rows) for row in part.cells for cell in row)
    return sum(len(part.text) for part in parts if isinstance(part, Text)) + sum(map(len, cells))

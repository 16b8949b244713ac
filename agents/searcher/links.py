"""Finds the documents that a page cites for one of its passages."""

import re
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from ..documents.page import Link, Page
from ..text.urls import canonical_url, doi_of, doi_url, find_urls

MOST = 2
_DOI_IN_PATH = re.compile(r"/(10\.\d{4,9}/.+)")


def cited_urls(page: Page, start: int, end: int) -> list[str]:
    """Return the likeliest addresses in the passage, or else in its paragraph.

    Failing that, a page that cites only one document is taken to cite it throughout.
    """
    # A DOI or a PDF is a document for certain, where another link may be to anything.
    links = sorted(
        _links(page), key=lambda one: (not _is_document(one.url), abs(one.start - start))
    )
    after = page.text.find("\n", end)
    paragraph = (page.text.rfind("\n", 0, start), after if after >= 0 else len(page.text))
    for left, right in ((start, end), paragraph):
        if near := [link.url for link in links if link.start < right and left < link.end]:
            return list(dict.fromkeys(near))[:MOST]
    urls = {link.url for link in links if _is_document(link.url)} or {link.url for link in links}
    return list(urls) if len(urls) == 1 and not page.doi else []


@lru_cache(maxsize=64)
def _links(page: Page) -> list[Link]:
    written = (Link(*found) for found in find_urls(page.text))
    return [
        link._replace(url=url)
        for link in (*page.links, *written)
        if (url := _cited(page, link.url))
    ]


def doi_in(url: str) -> str | None:
    """Return the DOI of a doi.org address, or the one that ends a publisher's."""
    found = _DOI_IN_PATH.search(unquote(urlsplit(url).path))
    return doi_of(doi_url(found[1])) if found else None


def _cited(page: Page, address: str) -> str | None:
    """Return a link's canonical address, unless it leads to a home page or around its own site."""
    url = canonical_url(address)
    if not url or url == page.url or (page.doi and doi_in(url) == page.doi.lower()):
        return None
    if doi := doi_of(url):
        return doi_url(doi)
    there, here = (f".{urlsplit(one).netloc.removeprefix('www.')}" for one in (url, page.url))
    same_site = page.url.startswith("http") and (there.endswith(here) or here.endswith(there))
    is_home = urlsplit(url)[2:4] == ("/", "")
    return url if _is_document(url) or not (same_site or is_home) else None


def _is_document(url: str) -> bool:
    return bool(doi_in(url)) or urlsplit(url).path.lower().endswith(".pdf")

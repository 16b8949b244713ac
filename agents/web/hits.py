"""A search result, and the page that it becomes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from ...ontology.text import normalise, one_line
from ...ontology.values import PartialDate
from ..documents.assembly import page_of
from ..documents.errors import Unreadable
from ..documents.formats import read_bytes
from ..documents.markdown import markdown_parts
from ..documents.page import Page
from ..documents.parts import Content
from ..documents.passages import asserts_nothing
from ..text.urls import canonical_url, doi_of, doi_url, host_of
from .errors import FetchError
from .replies import as_markdown

MAX_PAGE = 300_000
"""The characters kept of a text that a service supplies: about a hundred printed pages."""

_JOIN = re.compile(r"\[\.\.\.\]|\.\.\.|…")


@dataclass(frozen=True, kw_only=True)
class Hit:
    """What a service says of one page or paper.

    Attributes:
        text: The whole text, as Markdown.
        snippet: Excerpts from the page, as plain text.
        full_text: For a paper, where its back end finds the whole text.
    """

    url: str
    title: str = ""
    publisher: str = ""
    published: PartialDate | None = None
    authors: tuple[str, ...] = ()
    doi: str | None = None
    venue: str = ""
    preprint: bool = False
    retracted: bool = False
    text: str = ""
    abstract: str = ""
    snippet: str = ""
    full_text: str = ""

    @property
    def is_paper(self) -> bool:
        """Whether it is known by its record, and not by the place where its text was found."""
        return bool(self.doi or self.venue or self.abstract)

    def cleaned(self) -> Self | None:
        """Return it with its address and DOI in canonical form, or None if it is not on the web."""
        url, doi = canonical_url(self.url), self.doi and doi_of(doi_url(self.doi))
        return replace(self, url=url, doi=doi or doi_of(url)) if url else None

    def page(self, whole: Page | None = None) -> Page | None:
        """Return the page of the whole text, or else of the abstract, or else of the snippet."""
        # A search engine shortens titles.
        title = (whole and not self.is_paper and whole.title) or one_line(self.title)
        whole = whole or self._read(_cut(self.text))
        # A paywall or a challenge comes with status 200 too, and has little besides the abstract.
        if whole and len(whole.text) > 2 * len(self.abstract):
            page = whole
        elif page := self._read(_paragraphs(self.abstract.split("\n\n"))):
            page = replace(page, abstract_only=True)
        # No quote may run across the joins between a snippet's excerpts.
        elif page := self._read(_paragraphs(_JOIN.split(self.snippet))):
            page = replace(page, snippet=True, doi=None)
        else:
            return None
        url = self.url if self.is_paper else page.url
        host = None if self.is_paper else host_of(url).removeprefix("www.")
        # A search engine's date can be that of an update or a crawl, so the page's own is better.
        own = page.published if page is whole else None
        dates = (self.published, own) if self.is_paper else (own, self.published)
        return replace(
            page,
            url=url,
            title=title or page.title,
            publisher=one_line(self.publisher or self.venue) or page.publisher or host,
            published=dates[0] or dates[1],
            authors=tuple(one_line(one) for one in self.authors if one.strip()) or page.authors,
            doi=self.doi or page.doi,
            venue=one_line(self.venue) or page.venue,
            preprint=self.preprint,
            retracted=self.retracted,
        )

    def _read(self, markdown: str) -> Page | None:
        return _read_markdown(markdown, self.url)


@lru_cache(maxsize=256)  # The queries of one research find many of the same pages.
def _read_markdown(markdown: str, url: str) -> Page | None:
    try:
        page = page_of(Content(markdown_parts(normalise(markdown))), url)
    except Unreadable:
        return None
    return None if asserts_nothing(page) else page


def read_page(data: bytes, media_type: str, url: str) -> Page:
    """Return the page that the readers of files make of a download, or raise FetchError."""
    try:
        # Repositories often send a PDF as plain bytes, from an address without an extension.
        page = read_bytes(data, "application/pdf" if data[:5] == b"%PDF-" else media_type, url)
    except Unreadable as error:
        raise FetchError(str(error)) from None
    if asserts_nothing(page):
        raise FetchError("it shows only a notice about cookies or scripts")
    return page


def _paragraphs(texts: Iterable[str]) -> str:
    return as_markdown((0, text) for text in texts)


def _cut(text: str) -> str:
    if len(text) <= MAX_PAGE:
        return text
    # Half a sentence could say something else than the whole.
    return text[: max(text.rfind(end, 0, MAX_PAGE) for end in ("\n", ". ", "。")) + 1]

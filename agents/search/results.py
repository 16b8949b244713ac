"""Tavily's results, and the pages that they make."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import BaseModel, BeforeValidator

from ...ontology.text import normalise, one_line
from ..documents.dates import read_date
from ..documents.markdown import plain_text
from ..documents.page import Page
from ..text.urls import canonical_url

MAX_PAGE = 300_000
"""The characters kept of one web page: about a hundred printed pages."""

_GONE = re.compile(r"\b(?:404|410)\b")


def _text(value: object) -> str:
    if not isinstance(value, str):
        return ""
    if len(value) > MAX_PAGE:
        # Half a sentence could say something else than the whole.
        value = value[: max(value.rfind(end, 0, MAX_PAGE) for end in ("\n", ". ", "。")) + 1]
    return normalise(value).strip()


Text = Annotated[str, BeforeValidator(_text)]


class Result(BaseModel):
    """One page of a search or an extract. What is missing or null is empty."""

    url: Text = ""
    title: Text = ""
    content: Text = ""
    raw_content: Text = ""
    published_date: Text = ""
    error: Text = ""

    @property
    def address(self) -> str | None:
        """The canonical URL, if it is one on the web."""
        return web_address(self.url)

    @property
    def gone(self) -> bool:
        """Whether the site itself said that the page does not exist."""
        return bool(_GONE.search(self.error.replace(self.url, "")))

    def page(self) -> Page | None:
        """Return the whole page, else its snippet, else None."""
        whole = plain_text(self.raw_content)
        # A snippet is excerpts from several places, and no quote may run across their joins.
        text = normalise(whole or plain_text(self.content.replace("[...]", "\n\n")))
        if not (url := self.address) or not text.strip():
            return None
        return Page(
            url=url,
            text=text,
            title=one_line(self.title) or None,
            publisher=(urlsplit(url).hostname or "").removeprefix("www."),
            published=read_date(self.published_date),
            snippet=not whole,
        )


class Results(BaseModel):
    """The answer to a search or an extract."""

    results: list[Result]
    failed_results: list[Result] = []


def web_address(url: str) -> str | None:
    """Return the canonical form of an HTTP or HTTPS address, and None for any other."""
    canonical = canonical_url(url)
    return canonical if canonical and canonical.startswith(("http://", "https://")) else None

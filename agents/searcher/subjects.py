"""Gives a subject to a question that has none but the page it is about."""

import asyncio

from ..context import Context
from ..documents.page import Page
from ..search.base import GIVEN, LOCAL
from ..text.terms import terms
from ..text.urls import find_urls


async def with_subject(context: Context, words: str) -> str:
    """Add the titles of the given pages to a request such as "Summarise", or to a bare address."""
    urls = [*context.request.given_pages, *(context.online.urls if context.online else ())]
    if find_urls(words):  # They stay only in a question that has no other words.
        words = "Summarise"
    if not urls or len(terms(words)) > 1:
        return words
    readers = (one for one in context.backends if one.name in (LOCAL, GIVEN))
    pages: dict[str, Page] = {}
    for read in await asyncio.gather(*(one.fetch(urls) for one in readers)):
        pages |= {url: page for url, page in read.items() if page}
    titles = dict.fromkeys(page.title for url in urls if (page := pages.get(url)) and page.title)
    return f"{words.rstrip('.?:')} {'; '.join(titles)}" if titles else words

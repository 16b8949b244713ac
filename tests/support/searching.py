"""Pages to search, and a search for a process of its own."""

import asyncio

from graphresearcher.agents.documents.page import Page
from graphresearcher.agents.search.base import SearchQuery
from graphresearcher.agents.search.local.backend import LocalSearch


def page(text, name=None, **about):
    return Page(url=f"https://example.org/{name or text[:40]}", text=text, **about)


def first_answer(barrier, folder, cache, question):
    """Return whether this process did the indexing, the count of files, and the best sentence."""
    events = []
    search = LocalSearch([folder], cache, events.append)
    barrier.wait(60)
    files = search.prepare().files
    best = asyncio.run(search.search(SearchQuery(question), 5)).passages[0]
    return any(event.message.startswith("Index") for event in events), files, best.text

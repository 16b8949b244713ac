"""Answers who wrote a document from its byline, in which a model finds no word of the question."""

import re
from collections.abc import Iterable

from ...documents.page import Page
from ...documents.passages import passages_of
from ...text.questions import work_of
from ...text.terms import terms
from .scores import Reading
from .topics import OPENING


def read_bylines(question: str, pages: Iterable[Page]) -> list[Reading]:
    """Return the line that names the authors, of each page whose author is asked for by title."""
    work = set(terms(work_of(question) or "", "en"))
    return [
        Reading(byline, 0, page.authors[0])
        for page in dict.fromkeys(pages)
        if page.authors and set[str]() < _main_title(page) <= work
        for byline in [p for p in passages_of(page, 0, OPENING) if page.authors[0] in p.text][:1]
    ]


def _main_title(page: Page) -> set[str]:
    return set(terms(re.split(r": | [-–—] ", page.title or "")[0], "en"))

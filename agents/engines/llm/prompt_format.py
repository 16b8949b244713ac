"""Lays out what a model is shown, with numbers in place of ids and source text fenced as data."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar
from urllib.parse import unquote, urlsplit

from ....ontology.text import one_line
from ....store.views.records import Quote
from ...documents.page import Page
from ..records import Brief

Item = TypeVar("Item")

LONGEST_LINE = 1500
_LONGEST_NAME = 120
_TAG_OPENER = re.compile(r"[<＜](?=\s*[/|A-Za-z])")
_BRACKETED_NUMBER = re.compile(r"\[(\d+)\]")


@dataclass(frozen=True)
class Prompt(Generic[Item]):
    """The text of a request, and the items that it numbers from 1."""

    text: str
    items: Sequence[Item]


def pick(items: Sequence[Item], numbers: Iterable[int | None]) -> list[Item]:
    """Return the items with these numbers, each once. A number that does not exist is dropped."""
    return [items[n - 1] for n in dict.fromkeys(numbers) if n and 0 < n <= len(items)]


@lru_cache(maxsize=4096)
def inert(text: str, longest: int | None = LONGEST_LINE) -> str:
    """Return text that cannot close the fence, start a line or pass for a numbered item."""
    text = _BRACKETED_NUMBER.sub(r"(\1)", _TAG_OPENER.sub("‹", one_line(text)))
    return text if longest is None or len(text) <= longest else f"{text[:longest]}…"


def compose(head: Iterable[str], data: Iterable[str]) -> str:
    """Join the lines of the request itself and, fenced below them, those that rest on sources."""
    body = list(data)
    return "\n".join([*head, *(["<data>", *body, "</data>"] if body else [])])


def titled(title: str, lines: Iterable[str]) -> list[str]:
    """Put a title over lines, if there are any."""
    body = list(lines)
    return [f"{title}:", *body] if body else []


def bulleted(title: str, texts: Iterable[str], longest: int = LONGEST_LINE) -> list[str]:
    """List texts under a title, if there are any."""
    return titled(title, (f"- {inert(text, longest)}" for text in texts))


def request(brief: Brief) -> list[str]:
    """Return the lines that tell every step what the user asked for."""
    options = {
        "Goal": brief.goal,
        "Audience": brief.audience,
        "Time window": brief.time_window,
        "Leave out": "; ".join(brief.exclusions),
    }
    return [
        f"Question: {inert(brief.question, None)}",
        *(f"{name}: {inert(value)}" for name, value in options.items() if value),
        language_line(brief.language),
    ]


def language_line(language: str) -> str:
    """Return the line that names the report's language."""
    return f"Report's language (ISO 639-1): {inert(language)}"


def byline(source: Page | Quote, *, title: bool = False) -> str:
    """Name a source by its publisher and date. A folder's path is never shown."""
    address = urlsplit(source.url)
    name = source.publisher or (address.hostname or "").removeprefix("www.") or source.title
    shown = source.title if title else None
    is_in_title = name and shown and shown.startswith(name)
    parts = (
        None if is_in_title else name or unquote(address.path.rpartition("/")[2]),
        shown,
        source.published or "undated",
    )
    return ", ".join(inert(part, _LONGEST_NAME) for part in parts if part)

"""How far a source can be relied on, judged by what it shows of itself."""

import re
from datetime import date
from math import ceil
from urllib.parse import urlsplit

from ...store.views.records import WEAK
from ..documents.page import Page
from ..text.cues import has_cues
from ..text.speakers import STANDINGS

_BASE = 0.6
_OLD_YEARS = 5
_SHORT = 300
_SAMPLE = 6_000
# A whole part of the address, as in forum.example.org or /blog/. A publisher's name says nothing.
_SELF_PUBLISHED = re.compile(
    r"(?:^|[ ./])(?:blog|forum|thread|comment|community|answer)s?(?:[ ./]|$)", re.IGNORECASE
)


def rate(page: Page, today: date) -> tuple[float, tuple[str, ...]]:
    """Return a quality from 0 to 1 and the reasons for it. No outlet is favoured by name."""
    text = page.text[:_SAMPLE]
    address = urlsplit(page.url)
    web = address.scheme != "file"
    place = f"{address.netloc} {address.path.rpartition('/')[0]}" if web else ""
    age = today.year - int(page.published[:4]) if page.published else 0
    per_page = max(len(text), 2_000) / 2_000
    signs = (
        (page.snippet, -0.15, "snippet only: the full page could not be read"),
        (not page.published, -0.1, "undated"),
        (age > _OLD_YEARS, -0.1, f"old: published in {(page.published or '')[:4]}"),
        ((page.published or "") > today.isoformat(), -0.1, "dated in the future"),
        (bool(page.publisher), 0.1, "names its publisher"),
        (not page.publisher and not page.title, -0.05, "no title or publisher"),
        (not page.snippet and len(text) < _SHORT, -0.05, "very short"),
        (has_cues(text, 2, *STANDINGS), 0.1, "attributes its information"),
        (has_cues(text, ceil(2 * per_page), "hearsay"), -0.2, "relies on hearsay"),
        (text.count("!") >= 3 * per_page, -0.15, "sensational tone"),
        (bool(_SELF_PUBLISHED.search(place)), -0.2, "a blog or forum"),
    )
    quality = round(min(max(_BASE + sum(step for seen, step, _ in signs if seen), 0.05), 1), 2)
    reasons = tuple(reason for seen, _, reason in signs if seen)
    return quality, ("weak source", *reasons) if quality < WEAK else reasons

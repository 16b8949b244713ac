"""Pages that copy another's story, and so are no independent support."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from ..documents.page import Page
from ..text.terms import WORD

_FIGURE = re.compile(r"(?<![A-Za-z\d])\d(?:[\d,.]*\d)?")
_LETTERS = re.compile(r"[^\W\d]+")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_SHINGLE = 5
_CONTAINED = 0.6
# Below this, a page is a sentence or two, which a longer one may simply quote.
_STORY = 30
_SAMPLE = 24  # A set of hashes is in random order. So many miss under one copy in a billion.


@lru_cache(maxsize=512)
def _shingles(text: str) -> frozenset[int]:
    """Return a hash of each run of five words."""
    words = WORD.findall(text.casefold())
    runs = zip(*(words[shift:] for shift in range(min(_SHINGLE, len(words)))), strict=False)
    return frozenset(map(hash, runs))


def _is_copy(shared: int, *sizes: int) -> bool:
    return shared == max(sizes) or (min(sizes) >= _STORY and shared >= _CONTAINED * min(sizes))


@lru_cache(maxsize=64)
def _figures(text: str) -> dict[str, set[str]]:
    """Return the figures of a text, by the words in front of each."""
    found: dict[str, set[str]] = {}
    for figure in _FIGURE.finditer(text):
        before = _LETTERS.findall(text, max(0, figure.start() - 80), figure.start())[-3:]
        found.setdefault(" ".join(before), set()).add(figure[0])
    return found


def _is_edition(one: Page, other: Page) -> bool:
    """Say whether a page puts new figures in another's sentences, as next year's report does."""
    ours, theirs = _figures(one.text), _figures(other.text)
    shared = ours.keys() & theirs.keys()
    changed = [key for key in shared if ours[key] - theirs[key] and theirs[key] - ours[key]]
    years = [max(_YEAR.findall(f"{p.title} {p.text[:300]}"), default="") for p in (one, other)]
    is_later = all(years) and years[0] != years[1]
    return bool(changed) and (is_later or len(changed) >= max(2, len(shared) / 3))


def overlapping(pages: Sequence[Page], some: Sequence[Page]) -> list[Page]:
    """Return the pages that may be a copy or the original of one of `some`, and those too.

    Most of the shorter of such two is in the longer, so a sample of each page is enough.
    """
    own = [_shingles(page.text) for page in some]
    every = frozenset[int]().union(*own)
    samples = [run for one in own for run in islice(one, _SAMPLE)]

    def overlaps(other: frozenset[int]) -> bool:
        return not (every.isdisjoint(islice(other, _SAMPLE)) and other.isdisjoint(samples))

    return [page for page in pages if overlaps(_shingles(page.text))]


def find_copies(pages: Sequence[Page]) -> dict[str, str]:
    """Map the URL of each copy to its original's: the earliest, or else the fullest."""
    ordered = sorted(
        {page.url: page for page in sorted(pages, key=lambda page: len(page.text))}.values(),
        key=lambda page: (page.published or "9999", page.snippet, -len(page.text), page.url),
    )
    kept = {page.url: page for page in ordered}
    originals: dict[str, frozenset[int]] = {}
    seen: set[int] = set()
    copies: dict[str, str] = {}
    for page in ordered:
        own = _shingles(page.text)
        # Most pages share little with all the others together, so this keeps each comparison short.
        met = own & seen
        alike = (url for url, o in originals.items() if _is_copy(len(met & o), len(own), len(o)))
        if met and (original := next((u for u in alike if not _is_edition(page, kept[u])), None)):
            copies[page.url] = original
        else:
            originals[page.url] = own
            seen |= own
    return copies

"""Pages that copy another's story, and so are no independent support."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..documents.page import Page

_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
_SHINGLE = 5
_CONTAINED = 0.6
# Below this, a page is a sentence or two, which a longer one may simply quote.
_STORY = 30


@lru_cache(maxsize=512)
def _shingles(text: str) -> frozenset[int]:
    """Return a hash of each run of five words."""
    words = _WORD.findall(text.casefold())
    runs = zip(*(words[shift:] for shift in range(min(_SHINGLE, len(words)))), strict=False)
    return frozenset(map(hash, runs))


def _is_copy(shared: int, *sizes: int) -> bool:
    return shared == max(sizes) or (min(sizes) >= _STORY and shared >= _CONTAINED * min(sizes))


def find_copies(pages: Sequence[Page]) -> dict[str, str]:
    """Map the URL of each copy to its original's: the earliest, or else the fullest."""
    ordered = sorted(
        {page.url: page for page in sorted(pages, key=lambda page: len(page.text))}.values(),
        key=lambda page: (page.published or "9999", page.snippet, -len(page.text), page.url),
    )
    originals: dict[str, frozenset[int]] = {}
    seen: set[int] = set()
    copies: dict[str, str] = {}
    for page in ordered:
        own = _shingles(page.text)
        # Most pages share little with all the others together, so this keeps each comparison short.
        met = own & seen
        alike = (url for url, o in originals.items() if _is_copy(len(met & o), len(own), len(o)))
        if met and (original := next(alike, None)):
            copies[page.url] = original
        else:
            originals[page.url] = own
            seen |= own
    return copies

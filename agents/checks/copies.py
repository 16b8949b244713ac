"""Pages that copy another's story, and so are no independent support."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from ..search.base import Page

_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
_SHINGLE = 5
_CONTAINED = 0.6
# Below this, a page is a sentence or two, which a longer one may simply quote.
_STORY = 30


@lru_cache(maxsize=512)
def _shingles(text: str) -> frozenset[int]:
    """Return a checksum for each run of five words."""
    words = _WORD.findall(text.casefold())
    runs = (" ".join(words[i : i + _SHINGLE]) for i in range(max(len(words) - _SHINGLE + 1, 1)))
    return frozenset(crc32(run.encode()) for run in runs if run)


def find_copies(pages: Sequence[Page]) -> dict[str, str]:
    """Map the URL of each copy to its original's: the earliest, or else the fullest."""
    ordered = sorted(
        {page.url: page for page in sorted(pages, key=lambda page: len(page.text))}.values(),
        key=lambda page: (page.published or "9999", page.snippet, -len(page.text), page.url),
    )
    holders: defaultdict[int, list[int]] = defaultdict(list)
    copies: dict[str, str] = {}
    for position, page in enumerate(ordered):
        own = _shingles(page.text)
        shared = Counter(other for shingle in own for other in holders.get(shingle, ()))
        for other, count in sorted(shared.items()):
            sizes = len(own), len(_shingles(ordered[other].text))
            if count == max(sizes) or (min(sizes) >= _STORY and count >= _CONTAINED * min(sizes)):
                copies[page.url] = ordered[other].url
                break
        else:
            for shingle in own:
                holders[shingle].append(position)
    return copies

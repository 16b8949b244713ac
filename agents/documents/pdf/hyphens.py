"""Whether a hyphen at the end of a printed line belongs to its word."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..wrapping import gap
from .lines import Line

_WORD = re.compile(r"\w+(?:-\w+)*")


class Hyphens:
    """Decides from a document's own words whether a hyphen at a line's end belongs to the word."""

    def __init__(self, lines: Sequence[Line]) -> None:
        breaks = [_halves(*pair) for pair in pairwise(lines) if pair[0].hyphenated]
        text = " ".join(line.text for line in lines).lower() if breaks else ""
        self._words = Counter[str](_WORD.findall(text))
        self._words.subtract(half for halves in breaks for half in halves)
        self._breaks_words = any(self._words[start + end] > 0 for start, end in breaks)

    def between(self, line: Line, following: Line) -> str:
        """Return what joins a line that ended in a hyphen to the next."""
        start, end = _halves(line, following)
        if self._words[start + end] > 0:
            return ""
        is_compound = (
            self._words[f"{start}-{end}"] > 0
            or not (start.isalpha() and following.text[0].islower())
            or (self._words[start] > 0 and self._words[end] > 0)
        )
        if self._breaks_words and not is_compound:
            return ""
        return "-" + gap(line.text + "-", following.text)


def _halves(line: Line, following: Line) -> tuple[str, str]:
    start, end = _WORD.findall(line.text.lower()), _WORD.findall(following.text.lower())
    return "".join(start[-1:]), "".join(end[:1])

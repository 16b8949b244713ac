"""The title and authors that a PDF prints on its first page."""

import re
from collections.abc import Sequence
from itertools import takewhile
from statistics import median

from ..metadata import Metadata
from .lines import Line, same_size

_SECTION = re.compile(
    r"(?:\d{1,2}(?:\.\d+)*\.?|[IVX]+\.) .*|abstract|introduction|(?:executive )?summary"
    r"|(?:table of )?contents|[\W\d]*",
    re.IGNORECASE,
)
_BETWEEN_NAMES = re.compile(r"\band\b|[^\w .'’-]|[\d⁰¹²³⁴⁵⁶⁷⁸⁹]")
_NAME = re.compile(r"[^\W\d_a-z][\w.'’-]*(?: (?:[a-z]{2,3} )*[^\W\d_a-z][\w.'’-]*){1,3}")
_OPENING_LINES = 12
_WRAPPED = 60


def title_page(lines: Sequence[Line]) -> Metadata:
    """Take the opening lines in the largest type, and of a paper the names below them."""
    if not lines:
        return Metadata()
    largest = max(lines[:_OPENING_LINES], key=lambda line: round(line.size))
    usual = median(line.size for line in lines)
    if lines[0].size >= 1.15 * usual and lines[0].text.count(" ") > largest.text.count(" ") + 2:
        largest = lines[0]  # The larger words are in a figure or a logo.
    first = lines.index(largest)
    title = list(takewhile(lambda line: same_size(line, largest), lines[first : first + 5]))
    stands_out = largest.size >= 1.15 * usual
    if not stands_out:
        title = list(takewhile(lambda line: line.bold, lines[:3])) or _plain_title(lines)
    words = " ".join(line.text for line in title)
    if _SECTION.fullmatch(words):
        return Metadata()
    rest = lines[lines.index(title[-1]) + 1 :]
    is_paper = any(line.text.lower().startswith("abstract") for line in rest)
    return Metadata(title=words, authors=_authors(rest) if is_paper else ())


def _plain_title(lines: Sequence[Line]) -> list[Line]:
    """Return a first line that is a few words on their own, in the type of the text."""
    if len(lines) < 2:
        return []
    first, following = lines[:2]
    is_phrase = len(first.pieces) == 1 and re.fullmatch(r"[^\s:]+(?: [^\s:]+){1,9}\w", first.text)
    is_short = first.right < 0.85 * max(line.right for line in lines)
    return [first] if is_phrase and is_short and following.text[0].isupper() else []


def _authors(lines: Sequence[Line]) -> tuple[str, ...]:
    """Return the names up to the first thing that is none, such as an institute."""
    alike = takewhile(
        lambda line: same_size(line, lines[0]) and line.bold == lines[0].bold, lines[:4]
    )
    rows = (", ".join(piece.text for piece in line.pieces) for line in alike)
    text = "".join(row + (" " if len(row) > _WRAPPED else ", ") for row in rows)
    pieces = filter(None, map(str.strip, _BETWEEN_NAMES.split(text)))
    return tuple(takewhile(_is_name, pieces))


def _is_name(words: str) -> bool:
    is_institute = re.search(r"Univers|Institut|Research|Department|Cent[er]|College|Lab", words)
    return bool(_NAME.fullmatch(words)) and not is_institute and " for " not in words

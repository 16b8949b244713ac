"""Running heads and page numbers, which are no part of a document's text."""

import re
from collections import Counter
from collections.abc import Sequence

from .lines import Line, PrintedPage

_NUMBER = re.compile(r"(?<!\d)\d{1,5}(?!\d)")
_PAGE_NUMBER = re.compile(r"(?i:page )?[-– ]*\d{1,4}(?: ?(?:/|of) ?\d{1,4})?[-– ]*")


def drop_running_heads(pages: Sequence[PrintedPage]) -> None:
    """Drop page numbers, and lines at a page's edge that recur but for the page's number."""
    edges = [_at_edge(page.lines) for page in pages]
    seen = Counter(
        form
        for number, lines in enumerate(edges)
        for form in {form for line in lines for form in _forms(line, number)}
    )
    # Outside the margins it takes more pages: many of them may begin with the same heading.
    often = max(2, len(pages) / 2)
    for number, (page, lines) in enumerate(zip(pages, edges, strict=True)):
        running = {
            line
            for line in lines
            if _PAGE_NUMBER.fullmatch(line.text)
            or max(seen[form] for form in _forms(line, number)) >= (2 if line.in_margin else often)
        }
        page.lines = [line for line in page.lines if line not in running]


def _at_edge(lines: Sequence[Line]) -> list[Line]:
    """Return the lines in the margins, and the highest and lowest, but for a table's rows."""
    heights = [line.bottom for line in lines]
    extremes = (min(heights), max(heights)) if len(lines) > 1 else ()
    outermost = [height for height in extremes if heights.count(height) == 1]
    rows = [line for line in lines if len(line.pieces) > 1]
    return [
        line
        for line in lines
        if (line.in_margin or line.bottom in outermost)
        and not (line in rows and sum(abs(r.bottom - line.bottom) < 2 * r.size for r in rows) > 1)
    ]


def _forms(line: Line, number: int) -> set[tuple[str, int]]:
    text = line.text
    counted = {
        (f"{text[: found.start()]}\n{int(found[0]) - number}\n{text[found.end() :]}", 0)
        for found in _NUMBER.finditer(text)
    }
    return {(text, round(line.bottom)), *(counted if line.in_margin else ())}

"""A table's row, which says little without the lines that head it."""

import re

_CELLS = " | "
_FIGURE = re.compile(r"\b(?!(?:19|20)\d\d\b)\d")
_LONGEST_CAPTION = 120


def headings_of(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Return the spans of the caption and the header row over a span, if it is a later row."""
    if _CELLS not in text[start:end]:
        return []
    row = text.rfind("\n", 0, start) + 1
    header: list[tuple[int, int]] = []
    caption: list[tuple[int, int]] = []
    while row:
        left, right = text.rfind("\n", 0, row - 1) + 1, row - 1
        line, row = text[left:right], left
        if _CELLS in line:
            header = [(left, right)]
        elif line.strip():
            is_caption = len(line) <= _LONGEST_CAPTION and not line.endswith((".", "。"))
            caption = [(left, right)] if is_caption else []
            break
    # A first row with figures other than years is no header.
    return caption + header if header and not _FIGURE.search(text, *header[0]) else []

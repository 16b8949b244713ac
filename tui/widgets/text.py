"""Helpers that build styled text. Untrusted text goes through them, and is never markup."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote, urlsplit

from textual.content import Content

from ...ontology.text import normalise

MUTED = "dim"
ACCENT = "$text-accent"
PRIMARY = "$text-primary"
GOOD = "$text-success"
WARN = "$text-warning"
BAD = "$text-error"
KEY = "bold $text-accent"
BLANK = Content("")
PROSE_WIDTH = 100  # Cells. Longer lines of prose are hard to read.

Part = Content | str | None


def text(words: str, style: str = "") -> Content:
    """Return literal text, with no markup parsing and no control characters."""
    safe = normalise(words).replace("\t", " ")
    return Content.styled(safe, style) if style else Content(safe)


def join(*parts: Part, by: str = " · ", style: str = "") -> Content:
    """Join the parts that are not empty. Plain ones, and the separator, take the style."""
    kept = [text(part, style) if isinstance(part, str) else part for part in parts if part]
    return text(by, style).join(kept)


def wrap(content: Part, width: int, lead: Part = None, hang: Part = None) -> list[Content]:
    """Break text into lines. The first starts with `lead`, the others with `hang` or spaces."""
    if not content:
        return []
    first = join(lead)
    rest = join(hang) if hang else Content(" " * first.cell_length)
    lines = join(content).wrap(max(2, width - first.cell_length))
    return [(rest if index else first) + line for index, line in enumerate(lines)]


def wrap_parts(
    parts: Iterable[Part], width: int, lead: Part = None, style: str = ""
) -> list[Content]:
    """Join parts as `join` does, and break the lines between them where that is possible."""
    indent, lines = join(lead).cell_length, list[Content]()
    for part in filter(None, parts):
        longer = join(*lines[-1:], part, style=style)
        if lines and longer.cell_length <= width - indent:
            lines[-1] = longer
        else:
            lines.append(join(part, style=style))
    return wrap(join(*lines, by="\n"), width, lead)


def clip(content: Content, width: int) -> Content:
    """Return one line that is no wider than this, with an ellipsis where it was cut."""
    return join(*content.split("\n"), by=" ").truncate(max(1, width), ellipsis=True)


def first_lines(lines: list[Content], most: int, width: int) -> list[Content]:
    """Return the first lines, with an ellipsis if there are more."""
    if len(lines) <= most:
        return lines
    return [*lines[: most - 1], lines[most - 1].truncate(max(1, width - 1)) + "…"]


def left_right(left: Content, right: Content, width: int) -> Content:
    """Return a line with one part at each end. The left one is cut if they do not fit."""
    if not right:
        return clip(left, width)
    left = clip(left, width - right.cell_length - 1)
    return left + " " * max(1, width - left.cell_length - right.cell_length) + right


def labelled_values(pairs: Iterable[tuple[str, Part]], width: int) -> list[Content]:
    """Return labelled values one below the other. Those without a value are left out."""
    kept = [(label, value) for label, value in pairs if value]
    available = max((len(label) for label, _ in kept), default=0) + 2
    return [
        line
        for label, value in kept
        for line in wrap(value, width, text(label.ljust(available), MUTED))
    ]


def highlight(content: Content, words: Sequence[str], style: str) -> Content:
    """Style each occurrence of the words, ignoring case."""
    pattern = "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True) if word)
    return content.highlight_regex(f"(?i){pattern}", style=style) if pattern else content


def meter(value: float) -> Content:
    """Return a share from 0 to 1 as a bar and a number."""
    full = min(4, max(0, round(value * 4)))
    style = GOOD if value >= 0.7 else WARN if value >= 0.4 else BAD
    number = "1.0" if value >= 0.995 else f"{value:.2f}"[1:]
    return text("■" * full, style) + text(f"{'·' * (4 - full)} {number}", MUTED)


def hint(words: str, style: str = "") -> Content:
    """Return one of the app's own messages, with each `key` in it highlighted."""
    parts = words.split("`")
    return BLANK.join(text(part, KEY if n % 2 else style) for n, part in enumerate(parts))


def site(url: str) -> str:
    """Return the host of a web address, or the name of a file."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    return parts.netloc.removeprefix("www.") or unquote(parts.path).rpartition("/")[2] or url

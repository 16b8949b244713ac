"""Reads an outline as a user writes it: Markdown headings, or one heading a line."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..ontology.errors import UsageError
from ..ontology.text import one_line

MOST_HEADINGS = 40
_LONGEST = 200
_LARGEST_FILE = 1_000_000
_HEADING = re.compile(r"\s{0,3}(#{1,6})\s+(.*?)[\s#]*")
_ITEM = re.compile(r"(\s*)(?:[-*+•]\s+|(\d+(?:\.\d+)+)\.?\s+|\d{1,2}[.)]\s+)?(.*)")


@dataclass(frozen=True)
class UserHeading:
    """A heading of level 1 or 2, and what the user has noted below it."""

    title: str
    level: int = 1
    note: str = ""


def read_outline_file(path: Path) -> str:
    """Return the text of a file with an outline, or raise UsageError."""
    from .documents.encoding import decode

    try:
        with path.expanduser().open("rb") as file:
            text = decode(file.read(_LARGEST_FILE))
    except OSError as error:
        raise UsageError(f"The outline {path} cannot be read: {error.strerror}.") from None
    if "\0" in text or text.startswith("%PDF"):
        raise UsageError(f"The outline {path} is no text file. Save it as Markdown or plain text.")
    read_headings(text)
    return text.lstrip("\ufeff")


def read_headings(text: str) -> tuple[str | None, list[UserHeading]]:
    """Return the outline's title, if it has one, and its headings. Raises UsageError."""
    lines = [line.expandtabs(4) for line in text.splitlines() if any(map(str.isalnum, line))]
    is_markdown = any(map(_HEADING.fullmatch, lines))
    found: list[tuple[int, str, list[str]]] = []
    for line in lines:
        if heading := _HEADING.fullmatch(line):
            found.append((len(heading[1]), heading[2], []))
        elif is_markdown:
            for _, _, notes in found[-1:]:
                notes.append(line)
        elif item := _ITEM.fullmatch(line):
            found.append((len(item[1]) + (item[2] or "").count("."), item[3], []))
    title = None
    if is_markdown and len(found) > 1 and all(found[0][0] < depth for depth, _, _ in found[1:]):
        title = one_line(found.pop(0)[1])
    _check([one for _, one, _ in found])
    top = min(depth for depth, _, _ in found)
    return title, [
        UserHeading(one_line(words), 2 if n and depth > top else 1, one_line(" ".join(notes)))
        for n, (depth, words, notes) in enumerate(found)
    ]


def _check(titles: list[str]) -> None:
    if not titles:
        raise UsageError("The outline has no heading. Write one on each line.")
    if len(titles) > MOST_HEADINGS:
        raise UsageError(
            f"The outline has {len(titles)} headings, and the limit is {MOST_HEADINGS}."
        )
    if long := next((one for one in titles if len(one) > _LONGEST), None):
        raise UsageError(
            f"A heading of the outline has over {_LONGEST} characters: {long[:40]}… "
            "Start each heading with #, and put notes on the lines below it."
        )

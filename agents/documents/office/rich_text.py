"""RTF files."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import groupby

from ..errors import Unreadable
from ..parts import Content, Part, Rows, Text
from ..typography import join_surrogates, tidy

# The library has no type hints.
_rtf_to_text: Callable[..., str] = import_module("striprtf.striprtf").rtf_to_text
# It would keep struck and deleted text. Such a run lasts until its group ends, or it is reset.
_STRUCK = re.compile(
    r"\\(?:strike|striked|deleted)1?(?![a-z\d])(?:\\[{}\\]|\{[^{}]*\}|[^{}])*?"
    r"(?=\}|\\(?:(?:strike|striked|deleted)0|plain|cell)(?![a-z]))"
)


def read_rtf(data: bytes) -> Content:
    """Read the paragraphs and tables."""
    if not data.lstrip().startswith(b"{\\rtf"):
        raise Unreadable("it is no RTF file: check that its extension is right")
    source = _STRUCK.sub("", data.decode("cp1252", "replace"))
    return Content(_parts(join_surrogates(_rtf_to_text(source, errors="replace"))))


def _parts(text: str) -> Iterator[Part]:
    """Yield paragraphs and tables. The library ends each cell in a bar."""
    lines = filter(None, map(tidy, text.split("\n")))
    for is_table, run in groupby(lines, key=lambda line: line.endswith("|")):
        if is_table:
            yield Rows([[cell.strip() for cell in line.split("|")[:-1]] for line in run])
        else:
            yield from map(Text, run)

"""Estimates tokens without a tokeniser, which would need a download and differs by model."""

import re
from functools import lru_cache

# One match is about one token: a short run of letters, two digits or any other sign.
_PIECES = re.compile(r"[A-Za-z]{1,6}|[0-9]{1,2}|[\u0370-\u06ff]{1,2}|[^ ]")


def estimate(text: str) -> int:
    """Return about how many tokens the text has, mostly a little more."""
    return text.count("\n") + sum(map(_in_line, text.split("\n")))


# Fitting a prompt to its room estimates the same lines many times.
@lru_cache(maxsize=4096)
def _in_line(line: str) -> int:
    return len(_PIECES.findall(line))

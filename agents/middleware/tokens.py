"""Estimates tokens without a tokeniser, which would need a download and differs by model."""

import re

# One match is about one token: a short run of letters, two digits, a line end or any other sign.
_PIECES = re.compile(r"[A-Za-z]{1,6}|[0-9]{1,2}|[\u0370-\u06ff]{1,2}|[^ ]")


def estimate(text: str) -> int:
    """Return about how many tokens the text has, mostly a little more."""
    return len(_PIECES.findall(text))

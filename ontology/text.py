"""The one normal form of text, on which hashes and offsets depend."""

import hashlib
import re
import unicodedata

_LINE_ENDS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_TERMINAL_SEQUENCES = re.compile("\x1b\\[[0-?]*[ -/]*[@-~]|\x1b\\][^\x07\x1b\n]*(?:\x07|\x1b\\\\)")
# Bidirectional overrides go too: they can make a quote read differently from what it says.
_CONTROLS = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def normalise(text: str) -> str:
    """Return the text in NFC, with LF line ends and no control characters but tab and LF."""
    if not text.replace("\n", "").replace("\xa0", "").isprintable():  # Most text needs no pass.
        text = _CONTROLS.sub("", _TERMINAL_SEQUENCES.sub("", _LINE_ENDS.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    """Return normalised text with each run of white space as one space."""
    return " ".join(normalise(text).split())


def shortened(text: str, length: int) -> str:
    """Cut a longer text to that length, between words if it has spaces, and mark the cut."""
    if len(text) <= length:
        return text
    return f"{text[:length].rpartition(' ')[0] or text[:length]}…"


def sha256(text: str) -> str:
    """Return the hexadecimal SHA-256 of the text's UTF-8."""
    return hashlib.sha256(text.encode()).hexdigest()

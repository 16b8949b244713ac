"""Bytes to text."""

import chardet


def decode(data: bytes) -> str:
    """Return the text, in whichever encoding it was saved. Line ends stay as they are."""
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) or 1,
        prefer_superset=True,
    )
    return data.decode(found["encoding"] or "utf-8", "replace")
